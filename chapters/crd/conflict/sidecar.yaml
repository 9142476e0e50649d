# Not a whole Deployment: only the fields that a service mesh cares about.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: demo
spec:
  template:
    spec:
      containers:
      - {name: sidecar, image: "mesh:1"}
