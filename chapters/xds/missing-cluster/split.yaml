# Routes of every sort: one that needs no Cluster, and one that shares its requests between two.
resources:
- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: shop-routes
  virtual_hosts:
  - name: status
    domains: [status]
    routes:
    - match: {prefix: /}
      direct_response: {status: 200}
  - name: shop
    domains: [shop]
    routes:
    - match: {prefix: /payments/}
      route: {cluster: orders}
    - match: {prefix: /}
      route:
        weighted_clusters:
          clusters:
          - {name: orders, weight: 9}
          - {name: canary, weight: 1}
