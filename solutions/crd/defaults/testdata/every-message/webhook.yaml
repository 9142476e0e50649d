rules:
- kind: GatewayInstance
  field: spec.message
  set: null
