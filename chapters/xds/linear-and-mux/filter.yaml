# An HTTP filter that is configured by a type of its own, ECDS.
resources:
- "@type": type.googleapis.com/envoy.config.core.v3.TypedExtensionConfig
  name: ${filter}
  typed_config:
    "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
