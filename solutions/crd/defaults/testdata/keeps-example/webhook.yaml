rules:
- kind: GatewayInstance
  field: spec.message
  when: ""
  set: null
- {kind: GatewayInstance, field: spec.replicas, when: 3, set: 2}
