# The one field that an autoscaler cares about.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: demo
spec:
  replicas: 3
