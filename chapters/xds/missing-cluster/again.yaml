# For the check: one more resource, with nothing but a name.
resources:
- "@type": type.googleapis.com/envoy.${kind}
  ${field}: ${name}
