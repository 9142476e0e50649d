# For the check: a scope, which names routes.
resources:
- "@type": type.googleapis.com/envoy.config.route.v3.ScopedRouteConfiguration
  name: vip
  route_configuration_name: ${app}
  key:
    fragments: [{string_key: vip}]
