first-read: empty
replicas: resent
memory: bad
