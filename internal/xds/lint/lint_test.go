package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/xds/envoyfile"
)

// Each of these is one line, so that a finding's line is its place in a test's list.
const (
	prefix    = `{"@type": type.googleapis.com/envoy.`
	manager   = prefix + `extensions.filters.network.http_connection_manager.v3.HttpConnectionManager, stat_prefix: s, rds: {route_config_name: r, config_source: {ads: {}}}}`
	listener  = prefix + `config.listener.v3.Listener, name: l, filter_chains: {filters: {name: f, typed_config: ` + manager + `}}}`
	forGRPC   = prefix + `config.listener.v3.Listener, name: g, api_listener: {api_listener: ` + manager + `}}`
	routes    = prefix + `config.route.v3.RouteConfiguration, name: r, virtual_hosts: {name: h, domains: "*", routes: {match: {prefix: /}, route: {cluster: c}}}}`
	cluster   = prefix + `config.cluster.v3.Cluster, name: c, type: EDS}`
	endpoints = prefix + `config.endpoint.v3.ClusterLoadAssignment, cluster_name: c}`
	socket    = prefix + `config.cluster.v3.Cluster, name: s, transport_socket: {name: t, typed_config: `
	secure    = socket + prefix + `extensions.transport_sockets.tls.v3.UpstreamTlsContext, common_tls_context: {validation_context_sds_secret_config: {name: ca, sds_config: {ads: {}}}}}}}`
)

func onePort(string) (string, error) { return "8080", nil }

func listOf(lines ...string) string { return "- " + strings.Join(lines, "\n- ") }

func TestEachLayerFindsItsOwn(t *testing.T) {
	const sound = "passed passed passed passed"
	for _, test := range []struct {
		name, text, statuses string
		findings             []string
	}{
		{"sound", listOf(listener, routes, cluster, endpoints), "passed passed passed passed", nil},
		{"duplicate", listOf(cluster, endpoints, cluster), "failed passed passed passed", []string{
			`error f:3: Cluster "c": duplicate name; NewSnapshot silently drops the one at f:1`}},
		{"not a resource", listOf(prefix + "config.core.v3.Node}"), "failed passed passed passed", []string{"error f:1: Node: type.googleapis.com/envoy.config.core.v3.Node is not"}},
		{"unreadable field", listOf(strings.Replace(cluster, "type: EDS", "typ: EDS", 1), endpoints), "failed skipped skipped skipped", []string{`error f:1: Cluster "c": unknown field`}},
		{"unlinked", listOf(socket+`{"@type": x/a.B, c: d}}}`, endpoints), "passed passed failed passed", []string{
			`unchecked f:1: Cluster "s": transport_socket.typed_config: cplab does not link the type a.B`, `error f:2: ClusterLoadAssignment "c": no EDS Cluster`}},
		{"inside Any", listOf(strings.Replace(listener, "stat_prefix: s", "\n    stat_prefix: ''", 1), routes, cluster, endpoints), "passed failed passed passed", []string{
			`error f:2: Listener "l": filter_chains[0].filters[0].typed_config.stat_prefix: value length must be at least 1`}},
		{"no choice made", listOf(listener, strings.Replace(routes, "prefix: /", "", 1), cluster, endpoints), "passed failed passed passed", []string{
			`error f:2: RouteConfiguration "r": virtual_hosts[0].routes[0].match.path_specifier: value is required (prefix | path |`}},
		{"both sets", listOf(listener, cluster), "passed passed failed passed", []string{
			`error f:1: Listener "l": filter_chains[0].filters[0].typed_config.rds.route_config_name: RouteConfiguration "r" is missing`,
			`error f:2: Cluster "c": name: ClusterLoadAssignment "c" is missing`}},
		{"api_listener alone", listOf(forGRPC, routes, cluster, endpoints), "passed passed passed passed", []string{`warning f:2: RouteConfiguration "r": Consistent fails on it only`}},
		{"api_listener and more", listOf(forGRPC, routes, cluster), "passed passed failed passed", []string{"warning f:2", "error f:3"}},
		{"api_listener without routes", listOf(forGRPC), "passed passed passed failed", []string{`error f:1: Listener "g": api_listener.api_listener.rds.route_config_name:`}},
		{"cluster and secret", listOf(listener, routes, secure), "passed passed passed failed", []string{
			`error f:2: RouteConfiguration "r": virtual_hosts[0].routes[0].route.cluster: Cluster "c" is missing`, `error f:3: Cluster "s": transport_socket.typed_config.`}},
		{"bootstrap", "static_resources: {clusters: {name: c, type: EDS},\n listeners: [{},\n {}]}", "passed passed passed passed", []string{
			"warning f:2: Listener: it has no name", "warning f:3", `unchecked f:1: Cluster "c"`}},
		{"a bootstrap's settings", "dynamic_resources: {cds_config: {ads: {}},\n ads_config: {grpc_services: {envoy_grpc: {cluster_name: xds}}}}", "passed passed passed failed", []string{
			`error f:2: Bootstrap: dynamic_resources.ads_config.grpc_services[0].envoy_grpc.cluster_name: Cluster "xds" is missing`}},
		{"stray key", sample(t, "stray-key.yaml"), "failed skipped skipped skipped", []string{`error f:5: unknown field "connect_timeout"`}},
		{"SDS agent", sample(t, "sds-agent.yaml"), sound, []string{`unchecked f:44: Listener "front": filter_chains[0].transport_socket`}},
		{"static endpoints", sample(t, "dump-static-eds.json"), sound, nil},
		{"shared endpoints", sample(t, "dump-shared-service.json"), sound, nil},
		{"weight of 0", sample(t, "dump-weight-zero.json"), sound, nil},
		{"nameless endpoints", sample(t, "dump-nameless.json"), sound, []string{"unchecked f:", "unchecked f:"}},
		{"only endpoints", sample(t, "dump-endpoints-only.json"), "passed passed passed skipped", []string{`unchecked f:7: ClusterLoadAssignment "books": what refers to it is not in this dump`}},
		{"a static Secret of another section", "configs: [" + strings.Replace(secure, ", sds_config: {ads: {}}", "", 1) + "]", sound, []string{"unchecked f:1"}},
		{"egctl", sample(t, "dump-wrapped.json"), sound, nil},
		{"two Pods", "team: {a: {configs: [" + endpoints + "]},\n b: {configs: [" + endpoints + "]}}", "passed passed passed skipped", []string{"unchecked f:2: only the first Pod", "unchecked f:1"}},
		{"warming", sample(t, "dump-warming.json"), sound, []string{`warning f:41: Listener "front": it is only warming`, `warning f:69: Listener "front": filter_chains[0].transport_socket`}},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := Check(read(t, test.text), nil)
			var statuses, findings []string
			for _, layer := range report.Layers {
				statuses = append(statuses, layer.Status)
				for _, finding := range layer.Findings {
					findings = append(findings, finding.Severity+" "+Describe(finding))
				}
			}
			if got := strings.Join(statuses, " "); got != test.statuses || report.Passed == strings.Contains(got, Failed) {
				t.Errorf("layers = %s and passed = %t, want %s", got, report.Passed, test.statuses)
			}
			if !slices.EqualFunc(findings, test.findings, strings.HasPrefix) {
				t.Errorf("findings:\n%s\nwant:\n%s", strings.Join(findings, "\n"), strings.Join(test.findings, "\n"))
			}
		})
	}
}

func TestEveryNameOfAClusterIsFollowed(t *testing.T) {
	const (
		tcp     = prefix + "extensions.filters.network.tcp_proxy.v3.TcpProxy, stat_prefix: s, "
		authz   = prefix + "extensions.filters.http.ext_authz.v3.ExtAuthz, "
		service = "grpc_service: {envoy_grpc: {cluster_name: gone}}"
	)
	filter := func(config string) string { return strings.Replace(listener, manager, config, 1) }
	route := func(action string) string { return strings.Replace(routes, "{cluster: c}", action, 1) }
	for _, text := range []string{
		filter(tcp + "cluster: gone}"),
		filter(tcp + "weighted_clusters: {clusters: {name: gone, weight: 1}}}"),
		filter(authz + service + "}"),
		filter(authz + "http_service: {server_uri: {cluster: gone}}}"),
		filter(prefix + "config.trace.v3.ZipkinConfig, collector_cluster: gone}"),
		filter(prefix + "extensions.access_loggers.grpc.v3.HttpGrpcAccessLogConfig, common_config: {" + service + "}}"),
		route("{weighted_clusters: {clusters: {name: gone}}}"),
		route("{cluster_header: h, request_mirror_policies: {cluster: gone}}"),
		prefix + "config.cluster.v3.Cluster, name: a, cluster_type: {typed_config: " + prefix + "extensions.clusters.aggregate.v3.ClusterConfig, clusters: [a, gone]}}}",
	} {
		layer := Check(read(t, text), nil).Layers[3]
		if layer.Status != Failed || len(layer.Findings) != 1 || !strings.HasPrefix(layer.Findings[0].Message, `Cluster "gone" is missing`) {
			t.Errorf("%s\n%+v", text, layer)
		}
	}
}

// shop is a snapshot with a route, a Cluster and endpoints for each service.
func shop(services int) []byte {
	text := []byte("resources:\n- " + listener + "\n")
	for i := range services {
		text = fmt.Appendf(text, `- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: c%d
  type: EDS
  connect_timeout: 1s
  eds_cluster_config: {eds_config: {ads: {}}}
- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: c%[1]d
  endpoints:
  - lb_endpoints:
    - endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: 8080}}}
`, i)
	}
	text = append(text, `- "@type": type.googleapis.com/envoy.config.route.v3.RouteConfiguration
  name: r
  virtual_hosts:
  - name: h
    domains: ["*"]
    routes:
`...)
	for i := range services {
		text = fmt.Appendf(text, "    - {match: {prefix: /c%d}, route: {cluster: c%[1]d}}\n", i)
	}
	return text
}

func BenchmarkLint(b *testing.B) {
	for _, services := range []int{1000, 10000} {
		sound := shop(services)
		asJSON, err := yaml.YAMLToJSON(sound)
		if err != nil {
			b.Fatal(err)
		}
		for _, input := range []struct {
			name string
			text []byte
		}{{"yaml", sound}, {"json", asJSON}, {"broken", []byte(strings.ReplaceAll(string(sound), " name: c", " name: x"))}} {
			b.Run(fmt.Sprintf("%s/clusters=%d", input.name, services), func(b *testing.B) {
				b.ReportAllocs()
				b.SetBytes(int64(len(input.text)))
				for b.Loop() {
					if report := Check(read(b, string(input.text)), nil); report.Passed == (input.name == "broken") {
						b.Fatalf("passed = %t", report.Passed)
					}
				}
			})
		}
	}
}

// FuzzLint holds that any text is either refused as unreadable or reported on, with
// a line for each finding, and that what publish would accept can be encoded.
func FuzzLint(f *testing.F) {
	samples, _ := filepath.Glob("../envoyfile/testdata/*.*")
	for _, sample := range samples {
		text, err := os.ReadFile(sample)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add([]byte(listOf(listener, forGRPC, routes, cluster, endpoints, secure)))
	f.Add([]byte("!ignore a: &a {name: !!str 1, type: eds}\nstatic_resources: {clusters: [*a, {<<: [*a], name: ${b.port}}]}"))
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := envoyfile.Read("f", text, onePort)
		if err != nil {
			if fault.KindOf(err) != fault.Usage || !strings.HasPrefix(err.Error(), "f:") {
				t.Fatalf("the error does not name the file as unreadable: %v", err)
			}
			return
		}
		for _, layer := range Check([]*envoyfile.File{file}, nil).Layers {
			for _, finding := range layer.Findings {
				if finding.Line < 1 || finding.Message == "" {
					t.Fatalf("a finding lacks its line or its cause: %+v", finding)
				}
			}
		}
		for _, entry := range file.Entries {
			if _, err := proto.Marshal(entry.Message); err != nil && file.Incomplete() == nil {
				t.Fatalf("%s was read, but cannot be encoded: %v", entry, err)
			}
		}
	})
}
