apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: twin
spec:
  replicas: 0
