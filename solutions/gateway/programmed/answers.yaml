rollback: nothing
replicas: each
