# A user that someone else's finalizer keeps in being after it has been released.
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: slow
  namespace: ${namespace}
  finalizers: [example.test/linger]
  annotations:
    lab.cplab.dev/certificate: ${secret}
spec:
  replicas: 0
