# Routes that a client rejects: a virtual host needs a domain.
resources:
- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: shop-routes
  virtual_hosts:
  - name: shop
    domains: []
    routes:
    - match: {prefix: /}
      route:
        cluster: orders
