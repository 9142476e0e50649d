report: worker
replicas: all
