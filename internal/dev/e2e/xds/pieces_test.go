package xds_test

import (
	"fmt"
	"strings"

	"github.com/cplab/cplab/internal/engine"
)

const (
	onAnyPort = `address: {socket_address: {address: 127.0.0.1, port_value: 0}}`
	typePath  = "type.googleapis.com/envoy."
)

func manager(prefix, routes string) string {
	return fmt.Sprintf(`{"@type": %sextensions.filters.network.http_connection_manager.v3.HttpConnectionManager, stat_prefix: %q, %s,
  http_filters: [{name: router, typed_config: {"@type": %[1]sextensions.filters.http.router.v3.Router}}]}`, typePath, prefix, routes)
}

func byRDS(name string) string {
	return "rds: {route_config_name: " + name + ", config_source: {ads: {}}}"
}

func saying(text string) string {
	return `route_config: {virtual_hosts: [{name: all, domains: ["*"], routes: [{match: {prefix: /}, direct_response: {status: 200, body: {inline_string: ` + text + `}}}]}]}`
}

func listener(name, address, manager string) string {
	return fmt.Sprintf(`{"@type": %sconfig.listener.v3.Listener, name: %s, filter_chains: [{filters: [{name: http, typed_config: %s}]}], %s}`, typePath, name, manager, address)
}

func routes(name, action string) string {
	return fmt.Sprintf(`{"@type": %sconfig.route.v3.RouteConfiguration, name: %s, virtual_hosts: [{name: all, domains: ["*"], routes: [{match: {prefix: /}, route: %s}]}]}`, typePath, name, action)
}

func cluster(name, more string) string {
	return fmt.Sprintf(`{"@type": %sconfig.cluster.v3.Cluster, name: %s, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}, %s}`, typePath, name, more)
}

func endpoints(name, host, port string) string {
	return fmt.Sprintf(`{"@type": %sconfig.endpoint.v3.ClusterLoadAssignment, cluster_name: %s, endpoints: [{locality: {zone: lab}, load_balancing_weight: 1,
  lb_endpoints: [{endpoint: {address: {socket_address: {address: %s, port_value: "%s"}}}}]}]}`, typePath, name, host, port)
}

// pieces are files of one resource each. A later one of the same name replaces an earlier one.
var pieces = map[string]string{
	"one":          listener("one", onAnyPort, manager("one", saying("first"))),
	"one-changed":  listener("one", onAnyPort, manager("one", saying("second"))),
	"two":          listener("two", onAnyPort, manager("two", saying("other"))),
	"two-busy":     listener("two", `address: {socket_address: {address: 127.0.0.1, port_value: "${blue.port}"}}`, manager("two", saying("other"))),
	"two-homeless": listener("two", "", manager("two", saying("other"))),
	"two-bad-any":  listener("two", onAnyPort, manager("", saying("other"))),
	"two-invalid":  listener("two", `address: {socket_address: {address: 127.0.0.1, port_value: 70000}}`, manager("two", saying("other"))),
	"two-api":      listener("two", "api_listener: {api_listener: "+manager("two", byRDS("unasked"))+"}", manager("two", byRDS("unasked"))),
	"everywhere":   listener("everywhere", `address: {socket_address: {address: 0.0.0.0, port_value: 0}}`, manager("shop", byRDS("shop-routes"))),

	"shop-renamed":  listener("shop", onAnyPort, manager("renamed", byRDS("shop-routes"))),
	"shop-rerouted": listener("shop", onAnyPort, manager("shop", byRDS("new-routes"))),
	"new-routes":    routes("new-routes", "{cluster: orders}"),
	"to-canary":     routes("shop-routes", "{cluster: canary}"),
	"all-canary":    routes("shop-routes", "{weighted_clusters: {clusters: [{name: orders, weight: 0}, {name: canary, weight: 1}]}}"),
	"split":         routes("shop-routes", "{weighted_clusters: {clusters: [{name: orders, weight: 3}, {name: canary, weight: 1}]}}"),
	"bad-routes":    routes("shop-routes", "{}"),
	"elsewhere":     strings.Replace(routes("shop-routes", "{cluster: orders}"), `"*"`, "library", 1),

	"slower":         cluster("orders", "connect_timeout: 3s"),
	"impatient":      strings.Replace(cluster("orders", "connect_timeout: 3s"), "ads: {}", "ads: {}, initial_fetch_timeout: 1s", 1),
	"orders-invalid": cluster("orders", "connect_timeout: 0s"),
	"canary":         cluster("canary", ""),
	"canary-maglev":  cluster("canary", "lb_policy: MAGLEV"),
	"canary-bad-any": cluster("canary", `transport_socket: {name: tls, typed_config: {"@type": `+typePath+`extensions.transport_sockets.tls.v3.UpstreamTlsContext, sni: `+strings.Repeat("x", 256)+`}}`),
	"canary-green":   endpoints("canary", "127.0.0.1", "${green.port}"),
	"nowhere":        endpoints("orders", "127.0.0.1", "0"),
	"outside":        endpoints("orders", "192.0.2.1", "${blue.port}"),
	"nobody":         `{"@type": ` + typePath + `config.endpoint.v3.ClusterLoadAssignment, cluster_name: orders}`,
}

func addPieces(files map[string]engine.File) {
	for name, piece := range pieces {
		files[name] = engine.File{Path: name + ".yaml", Data: []byte("resources: [" + piece + "]")}
	}
}
