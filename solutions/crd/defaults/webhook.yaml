# Removing the field leaves the default in one place, the schema.
rules:
- kind: GatewayInstance
  field: spec.message
  when: ""
  set: null
