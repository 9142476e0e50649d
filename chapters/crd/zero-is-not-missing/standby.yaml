apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: standby
spec:
  replicas: 0
