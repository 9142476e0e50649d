# A valid Router, where an HttpConnectionManager belongs.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: admin
  api_listener:
    api_listener:
      "@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router
