# A second Listener, which uses the shop's routes too.
resources:
- "@type": type.googleapis.com/envoy.config.listener.v3.Listener
  name: admin
  filter_chains:
  - filters:
    - name: http
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
        stat_prefix: admin
        rds:
          route_config_name: shop-routes
          config_source: {ads: {}}
