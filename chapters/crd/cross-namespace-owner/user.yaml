apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: ${name}
  namespace: ${namespace}
  annotations:
    lab.cplab.dev/certificate: ${secret}
spec:
  replicas: 0
