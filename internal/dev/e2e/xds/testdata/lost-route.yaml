# Replaces the routes of shop.yaml.
resources:
- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: shop-routes
  virtual_hosts:
  - {name: shop, domains: [shop], routes: [{match: {prefix: /}, route: {cluster: lost}}]}
