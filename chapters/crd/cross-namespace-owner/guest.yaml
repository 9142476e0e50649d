apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: web
  namespace: guest
  annotations:
    lab.cplab.dev/certificate: shared/tls
spec:
  replicas: 0
