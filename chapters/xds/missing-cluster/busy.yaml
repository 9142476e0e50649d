# A Listener on the port that the backend blue already has.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: tcp
  address:
    socket_address:
      address: 127.0.0.1
      port_value: ${blue.port}
  filter_chains:
  - filters:
    - name: proxy
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy
        stat_prefix: tcp
        cluster: orders
