# The Deployment of another GatewayInstance that had the same name.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${app}
  ownerReferences:
  - apiVersion: lab.cplab.dev/v1alpha1
    kind: GatewayInstance
    name: ${app}
    uid: 00000000-0000-4000-8000-000000000000
    controller: true
spec:
  replicas: 0
  selector:
    matchLabels: {app: other-twin}
  template:
    metadata:
      labels: {app: other-twin}
    spec:
      containers:
      - {name: app, image: cplab.local/idle:1}
