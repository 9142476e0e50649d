# Replaces the routes of port-in-name.yaml.
resources:
- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: library-routes
  virtual_hosts:
  - {name: v, domains: [library, "library:7000"], routes: [{match: {prefix: /}, route: {cluster: books}}]}
