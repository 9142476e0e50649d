cost: snapshots
canary: finer-key
