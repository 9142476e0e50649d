# A valid Envoy message, but not a type of xDS resource.
resources:
- "@type": type.googleapis.com/envoy.config.core.v3.Address
  socket_address: {address: 127.0.0.1, port_value: 80}
