apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: demo
spec:
  replicas: 1
  message: hello
status:
  observedGeneration: 1
  conditions:
  - type: Applied
    status: "True"
    observedGeneration: 1
    lastTransitionTime: "2025-03-01T09:00:00Z"
    reason: DeploymentWritten
    message: The Deployment matches this generation of the spec.
