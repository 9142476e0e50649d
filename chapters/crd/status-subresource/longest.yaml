# A condition at the limits of metav1.Condition: a long type, a reason of 1024 characters, and a message of 32768.
apiVersion: lab.cplab.dev/v1alpha1
kind: GatewayInstance
metadata:
  name: demo
spec:
  replicas: 1
status:
  conditions:
  - type: ${part}${part}${part}${part}
    status: "False"
    lastTransitionTime: "2025-03-01T09:00:00Z"
    reason: ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}
    message: "\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}\
      ${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}${part}"
