package lint

import (
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/xds/envoy"
	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(t testing.TB, text string) []*envoyfile.File {
	t.Helper()
	file, err := envoyfile.Read("f", []byte(text), onePort)
	if err != nil {
		t.Fatal(err)
	}
	return []*envoyfile.File{file}
}

func needEnvoy(t *testing.T) {
	t.Helper()
	if _, err := envoy.Find(); err != nil {
		t.Skip(err)
	}
}

func wantEnvoyLayer(t *testing.T, text, status string, want ...string) {
	t.Helper()
	report := CheckWithEnvoy(t.Context(), read(t, text))
	layer := report.Layers[len(report.Layers)-1]
	var got []string
	for _, finding := range layer.Findings {
		got = append(got, finding.Severity+" "+Describe(finding))
	}
	if layer.Name != LayerEnvoy || layer.Status != status || !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("%s is %s (%s):\n%s\nwant %s:\n%s", layer.Name, layer.Status, layer.Reason, strings.Join(got, "\n"), status, strings.Join(want, "\n"))
	}
	if status == Failed && report.Passed || status == Skipped && report.Complete {
		t.Errorf("passed = %t and complete = %t, though the layer is %s", report.Passed, report.Complete, status)
	}
}

func TestEnvoyJudgesTheSamples(t *testing.T) {
	needEnvoy(t)
	for name, want := range map[string]string{
		"dup-domain.yaml":          `error f:3: Listener "front": Only unique values for domains`,
		"dup-domain-case.yaml":     `error f:3: Listener "front": Only unique values for domains`,
		"router-first.yaml":        `error f:3: Listener "front": Error: terminal filter named envoy.filters.http.router`,
		"hostname-eds.yaml":        `error f:8: ClusterLoadAssignment "books": malformed IP address: books.invalid`,
		"hostname-static.yaml":     `error f:30: Cluster "books": malformed IP address: books.invalid`,
		"sds-agent.yaml":           "",
		"dump-static-eds.json":     "",
		"dump-shared-service.json": "",
		"dump-weight-zero.json":    "",
		"dump-nameless.json":       "",
		"dump-endpoints-only.json": "",
		"dump-wrapped.json":        "",
		"dump-warming.json":        "",
	} {
		t.Run(name, func(t *testing.T) {
			if want == "" {
				wantEnvoyLayer(t, sample(t, name), Passed)
			} else {
				wantEnvoyLayer(t, sample(t, name), Failed, want)
			}
		})
	}
}

func TestEnvoyNamesEachCulprit(t *testing.T) {
	needEnvoy(t)
	const (
		address = `address: {socket_address: {address: 127.0.0.1, port_value: 18080}}, `
		fetched = prefix + `config.cluster.v3.Cluster, name: c, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}}`
		secret  = prefix + `extensions.transport_sockets.tls.v3.Secret, name: ca, validation_context: {trusted_ca: {inline_string: nonsense}}}`
	)
	bound := strings.Replace(listener, "name: l, ", "name: l, "+address, 1)
	for _, test := range []struct {
		name, text, status string
		findings           []string
	}{
		{"sound", listOf(bound, routes, fetched, endpoints, secure), Passed, nil},
		{"the bootstrap that env prints", envoyfile.Bootstrap("a", netip.MustParseAddrPort("127.0.0.1:18000")), Passed, nil},
		{"several", listOf(listener, strings.Replace(routes, `"*"`, "[a, a]", 1), cluster, endpoints), Failed, []string{
			`error f:1: Listener "l": error adding listener named 'l': address is necessary`, `error f:2: RouteConfiguration "r": Only unique`, `error f:3: Cluster "c": `}},
		{"one address twice", listOf(bound, strings.Replace(bound, "name: l", "name: m", 1)), Failed, []string{`error f:2: Listener "m": error adding listener: 'm' has duplicate address`}},
		{"bad Secret", listOf(secret, secure), Failed, []string{`error f:1: Secret "ca": Failed to load trusted CA`}},
		{"unused Secret", listOf(secret), Skipped, []string{`unchecked f:1: Secret "ca"`}},
		{"redacted Secret", listOf(strings.Replace(secret, "nonsense", `"[redacted]"`, 1), secure), Passed, []string{`unchecked f:1: Secret "ca": validation_context.trusted_ca: this value is redacted`}},
		{"another machine's file", listOf(strings.Replace(secret, "inline_string", "filename", 1), secure), Passed, []string{`unchecked f:1: Secret "ca": validation_context.trusted_ca: there is no file nonsense`}},
		{"api_listener alone", listOf(forGRPC), Skipped, []string{`unchecked f:1: Listener "g": api_listener: Envoy ignores`}},
		{"api_listener and filter chains", listOf(strings.Replace(bound, address, address+"api_listener: {api_listener: "+manager+"}, ", 1), routes), Passed, []string{
			`unchecked f:1: Listener "l": api_listener: Envoy ignores`}},
		{"a bootstrap's settings", "static_resources: {clusters: {name: c}}\ncluster_manager: {local_cluster_name: d}", Failed, []string{"error f:2: Bootstrap: local cluster 'd' must be defined"}},
		{"a static route to a served Cluster", "dynamic_resources: {cds_config: {ads: {}}}\n" + strings.Replace(sample(t, "hostname-static.yaml"), "cluster: books", "cluster: later", 1), Failed, []string{
			"warning f:1: Bootstrap: node: it lacks an id", `error f:4: Listener "front": route: unknown cluster 'later'`, "error f:31"}},
	} {
		t.Run(test.name, func(t *testing.T) { wantEnvoyLayer(t, test.text, test.status, test.findings...) })
	}
}

func TestEnvoyCreatesNoFile(t *testing.T) {
	needEnvoy(t)
	text := sample(t, "side-effects.yaml")
	t.Chdir(t.TempDir())
	wantEnvoyLayer(t, text, Passed, `unchecked f:59: Listener "scripted": filter_chains[0].filters[0].typed_config.http_filters[0].typed_config: loading`)
	if left, err := os.ReadDir("."); err != nil || len(left) > 0 {
		t.Errorf("lint left %v (%v)", left, err)
	}
}

func TestNoHostNameOrLogIsHandedOn(t *testing.T) {
	layer := &Layer{}
	handed := ""
	for _, trial := range layer.trials(newSnapshot(read(t, sample(t, "side-effects.yaml")), nil)) {
		handed += resource.Format(trial.bootstrap(trial.parts))
	}
	for _, gone := range []string{"address: books.invalid", "authz.invalid", ".log"} {
		if strings.Contains(handed, gone) || !strings.Contains(handed, "front.sock") {
			t.Errorf("Envoy would be given %s:\n%s", gone, handed)
		}
	}
}

func TestOnlyEnvoysOwnAnswerApproves(t *testing.T) {
	for _, program := range []string{"absent-envoy", "true", "false"} {
		t.Setenv(envoy.Variable, program)
		wantEnvoyLayer(t, sample(t, "dup-domain.yaml"), Skipped)
	}
}
