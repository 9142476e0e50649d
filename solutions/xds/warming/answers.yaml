symptom: endpoints
zero: stuck
