apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: plain
spec:
  message: no replicas given
