# For the check: a resource with nothing but a name, whose bytes are the same in any type.
resources:
- "@type": type.googleapis.com/envoy.${kind}
  name: ${name}
