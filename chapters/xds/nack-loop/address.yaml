# A message of a type that no snapshot can hold.
resources:
- "@type": type.googleapis.com/envoy.config.core.v3.Address
  pipe: {path: /nowhere}
