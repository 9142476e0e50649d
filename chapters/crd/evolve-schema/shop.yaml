apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop
spec:
  replicas: 2
status:
  observedGeneration: 1
  address: 10.0.0.7
