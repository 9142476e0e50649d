# Somebody's own Deployment, which happens to be named demo.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: demo
spec:
  replicas: 0
  selector:
    matchLabels: {app: theirs}
  template:
    metadata:
      labels: {app: theirs}
    spec:
      containers:
      - {name: app, image: cplab.local/idle:1}
