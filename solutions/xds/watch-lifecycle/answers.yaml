idle: entries
held-ack: newest
appears: parked
