# A scope chooses a RouteConfiguration by something in the request, such as a header.
resources:
- "@type": type.googleapis.com/envoy.config.route.v3.ScopedRouteConfiguration
  name: vip
  route_configuration_name: vip-routes
  key:
    fragments: [{string_key: vip}]
