apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: huge
spec:
  replicas: 1
  message: >-
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
    This message goes on and on. This message goes on and on. This message goes on and on. And on.
