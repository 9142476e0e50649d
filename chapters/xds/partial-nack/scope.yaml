# A resource of a type that the good release does not have.
resources:
- "@type": type.googleapis.com/envoy.config.route.v3.ScopedRouteConfiguration
  name: n${added}
  route_configuration_name: shop-routes
  key:
    fragments:
    - string_key: shop
