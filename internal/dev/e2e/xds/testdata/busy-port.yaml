# A Listener on the port that the backend blue has.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: admin
  address:
    socket_address:
      address: 127.0.0.1
      port_value: ${blue.port}
