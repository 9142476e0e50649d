# A first round that failed: nothing has been applied, so there is no observedGeneration.
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: demo
spec:
  replicas: 1
status:
  conditions:
  - type: Applied
    status: "False"
    observedGeneration: ${generation}
    lastTransitionTime: "2025-03-01T09:00:00Z"
    reason: RegistrationFailed
    message: |
      PUT registration "网关": 503 Service Unavailable. An error can be long, can have several lines,
      and can quote whatever the user wrote. This one goes on for more than the 256 characters that
      the message in a spec may have, as the errors of a real API server often do.
  - type: example.test/${word}
    status: Unknown
    lastTransitionTime: "2025-03-01T09:00:00Z"
    reason: Waiting_${word}
    message: ""
