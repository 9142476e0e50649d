resources:
- "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
  name: payments-ca
  validation_context:
    trusted_ca: {filename: ca.pem}
