# The tenant retail: a Cluster, and the Secret that it names. The key was made for this file, and guards nothing.
resources:
- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: stock
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext
      common_tls_context:
        tls_certificate_sds_secret_configs:
        - {name: till-key, sds_config: {ads: {}}}

- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: till-key
  tls_certificate:
    certificate_chain:
      inline_string: |
        -----BEGIN CERTIFICATE-----
        MIIBITCBxwIUDufdkUivm7mEe8lDOr6mfNR3EI4wCgYIKoZIzj0EAwIwEjEQMA4G
        A1UEAwwHZXhhbXBsZTAgFw0yNjEyMjkxMTA4NDhaGA8yMTI2MTIwNTExMDg0OFow
        EjEQMA4GA1UEAwwHZXhhbXBsZTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABESB
        DRRyMb9kE1BbZT7vrGxG4oCcFwSK5SFkeGLkxKJuWteocZh1SRfICHz1J8GcTw66
        wPBXrJRZ6lnO7CLFj9owCgYIKoZIzj0EAwIDSQAwRgIhAIzyi0hxlw/3aieDn+Fr
        n8y6biFr1b/bshmU38PkEqOKAiEA2bj5Q7lJtsBIohRq3S+5ZtitjOCsV/EZnWh4
        NhLlkbo=
        -----END CERTIFICATE-----
    private_key:
      inline_string: |
        -----BEGIN PRIVATE KEY-----
        MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgdSXFP0c0c3rhVCPf
        sr6mFWYEr87lhK6LTen+9j279yWhRANCAAREgQ0UcjG/ZBNQW2U+76xsRuKAnBcE
        iuUhZHhi5MSiblrXqHGYdUkXyAh89SfBnE8OusDwV6yUWepZzuwixY/a
        -----END PRIVATE KEY-----

# Envoy waits for its Listeners before it starts, so the snapshot needs one.
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: stock
  address:
    socket_address: {address: 127.0.0.1, port_value: 0}
  filter_chains:
  - filters:
    - name: proxy
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy
        stat_prefix: stock
        cluster: stock
