apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: shop
spec:
  replicas: 2
status:
  observedGeneration: 1
  address: 10.0.0.7
  listeners:
  - {name: http, port: 8080}
---
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: parked
spec:
  message: back soon
status:
  observedGeneration: 1
  conditions:
  - type: Applied
    status: "True"
    observedGeneration: 1
    lastTransitionTime: "2025-03-01T09:00:00Z"
    reason: DeploymentWritten
    message: The gateway is stopped.
