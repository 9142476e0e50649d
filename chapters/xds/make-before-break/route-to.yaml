# The exercise's routes, leading to the Cluster that each case names.
resources:
- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: shop-routes
  virtual_hosts:
  - name: shop
    domains: ["*"]
    routes:
    - match: {prefix: /}
      route:
        cluster: ${to}
