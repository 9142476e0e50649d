apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: demo
spec:
  replicas: 1
