package envoyfile

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"

	bootstrapv3 "github.com/envoyproxy/go-control-plane/envoy/config/bootstrap/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/xds/resource"
)

const (
	clusterURL = "type.googleapis.com/envoy.config.cluster.v3.Cluster"
	cluster    = `"@type": ` + clusterURL + "\n"
)

func bluePort(name string) (string, error) {
	if name != "blue.port" {
		return "", errors.New("no such backend")
	}
	return "8080", nil
}

func read(t *testing.T, text string) *File {
	t.Helper()
	file, err := Read("f.yaml", []byte(text), bluePort)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// strict reads text with protojson, which is the reference for what a text means.
func strict(t *testing.T, text string, message proto.Message) {
	t.Helper()
	encoded, err := yaml.YAMLToJSON([]byte(text))
	if err == nil {
		err = protojson.Unmarshal(encoded, message)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func wantOne(t *testing.T, file *File, strictText string) {
	t.Helper()
	box := &anypb.Any{}
	strict(t, strictText, box)
	want, err := box.UnmarshalNew()
	if err = errors.Join(err, file.Incomplete()); err != nil {
		t.Fatal(err)
	}
	if len(file.Entries) != 1 || resource.Format(file.Entries[0].Message) != resource.Format(want) {
		for _, entry := range file.Entries {
			t.Errorf("got\n%s", resource.Format(entry.Message))
		}
		t.Errorf("want\n%s", resource.Format(want))
	}
}

func TestShapes(t *testing.T) {
	const object = `{"@type": "` + clusterURL + `", "name": "a", "connectTimeout": "1s"}`
	for name, text := range map[string]string{
		"list":               "version_info: '1'\nresources:\n- " + object,
		"one for a list":     "resources: " + object,
		"bare list":          "- " + object,
		"empty documents":    "---\n# nothing\n---\n" + object + "\n---\n",
		"wrapped":            `resources: [{"@type": type.googleapis.com/envoy.service.discovery.v3.Resource, name: a, resource: ` + object + `}]`,
		"bootstrap":          "node: {id: x}\nstaticResources: {clusters: [{name: a, connect_timeout: 1s}]}",
		"JSON with tabs":     "\t{\n\t\"resources\"\n\t: [" + object + "]}",
		"a trailing comma":   `{"resources": [` + object + `,]}`,
		"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(cluster+"name: a # ${gone.port}\nconnect_timeout: 1s\n", "\n", "\r\n"),
		"merge":              "x: &base {name: b, connectTimeout: 9s}\nstatic_resources: {clusters: [{name: a, connect_timeout: 1s, <<: *base}]}",
		"first merge wins":   "x: [&p {name: a}, &q {name: b, connect_timeout: 1s}]\nstatic_resources: {clusters: [{<<: [*p, *q]}]}",
		"ignored key":        "!ignore anchors: &n a\n" + cluster + "name: *n\nconnect_timeout: 1s",
		"one dumped section": `{"configs": [{"@type": "type.googleapis.com/envoy.admin.v3.ClustersConfigDump.DynamicCluster", "cluster": ` + object + `}]}`,
	} {
		t.Run(name, func(t *testing.T) { wantOne(t, read(t, text), object) })
	}
}

func TestWhatEnvoyTakesAndProtojsonRefuses(t *testing.T) {
	for loose, exact := range map[string]string{
		"type: strict_dns":                                                              "type: STRICT_DNS",
		"lb_policy: '2'":                                                                "lb_policy: RING_HASH",
		"health_checks: {timeout: 1s}":                                                  "health_checks: [{timeout: 1s}]",
		"health_checks: [[{timeout: 1s}], null]":                                        "health_checks: [{timeout: 1s}, {}]",
		"connect_timeout: {seconds: 1, nanos: 5}":                                       "connect_timeout: 1.000000005s",
		"per_connection_buffer_limit_bytes: {value: 16}":                                "per_connection_buffer_limit_bytes: 16",
		"per_connection_buffer_limit_bytes: 0x10":                                       "per_connection_buffer_limit_bytes: 16",
		"per_connection_buffer_limit_bytes: '010'":                                      "per_connection_buffer_limit_bytes: 10",
		"per_connection_buffer_limit_bytes: 1e3":                                        "per_connection_buffer_limit_bytes: 1000",
		"ignore_health_on_host_removal: Yes":                                            "ignore_health_on_host_removal: true",
		"name: ${HOME}-${blue.port}":                                                    "name: ${HOME}-8080",
		"transport_socket: {typed_config: {}}\nname:":                                   "transport_socket: {typed_config: {}}",
		"metadata: {filter_metadata: {m: {a: on, b: '1', c: [1.5, ~], d: 2001-01-01}}}": `metadata: {filter_metadata: {m: {a: true, b: "1", c: [1.5, null], d: "2001-01-01"}}}`,
	} {
		t.Run(loose, func(t *testing.T) { wantOne(t, read(t, cluster+loose), cluster+exact) })
	}
}

func TestAgreesWithProtojsonOnAWholeListener(t *testing.T) {
	text, err := os.ReadFile("testdata/listener.yaml")
	if err != nil {
		t.Fatal(err)
	}
	file := read(t, string(text))
	wantOne(t, file, string(text))

	box, _ := anypb.New(file.Entries[0].Message)
	wantOne(t, read(t, protojson.Format(box)), string(text))
}

func TestConfigDump(t *testing.T) {
	text, err := os.ReadFile("testdata/config_dump.json")
	if err != nil {
		t.Fatal(err)
	}
	file := read(t, string(text))
	var got []string
	for _, entry := range file.Entries {
		got = append(got, fmt.Sprintf("%s:%d", entry, entry.Line(nil)))
	}
	want := []string{`Cluster "xds":9`, `Cluster "orders":12`, `Listener "shop":23`, `ClusterLoadAssignment "orders":39`, `Cluster "new":16`}
	if !slices.Equal(got, want) {
		t.Errorf("entries = %q, want %q", got, want)
	}
	if len(file.Notes) != 3 || file.Notes[1].Line != 15 || file.Notes[2].Line != 16 || file.Notes[0].Cause != "Envoy rejected an update: cannot bind" || file.Notes[0].Line != 26 {
		t.Errorf("notes = %+v, want the rejected update and the two warming Clusters", file.Notes)
	}
	if file.Elsewhere[resource.EDS] || !file.Elsewhere[resource.SDS] {
		t.Errorf("elsewhere = %v, want only the sections that are not dumped", file.Elsewhere)
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	const socket = "transport_socket:\n  typed_config:\n    "
	for text, want := range map[string]string{
		"conect_timeout: 1s":          `3: Cluster "a": unknown field "conect_timeout"; did you mean connect_timeout?`,
		"connect_timeout: 250ms":      `3: Cluster "a": connect_timeout: expected a duration in seconds, such as 0.25s, not "250ms"`,
		"type: DNS":                   `3: Cluster "a": type: expected one of STATIC |`,
		"type: EDS\ncluster_type: {}": `4: Cluster "a": type and cluster_type exclude each other`,
		"eds_cluster_config: [a]":     `3: Cluster "a": eds_cluster_config: expected a mapping, not a list`,
		"health_checks:\n- healthy_threshold: 1\n- healthy_threshold: -1": `5: Cluster "a": health_checks[1].healthy_threshold: expected a whole number (uint32), not "-1"`,
		socket + "sni: x":                      `5: Cluster "a": transport_socket.typed_config: "@type" is missing`,
		socket + "'@type': example.com/a.v1.B": `5: Cluster "a": transport_socket.typed_config: cplab does not link the type a.v1.B, so it cannot be published`,
		socket + "'@type': x/envoy.extensions.transport_sockets.tls.v3.UpstreamTLSContext": "did you mean UpstreamTlsContext?",
		socket + "'@type': envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext":   "write the type as type.googleapis.com/envoy.",
		"---\n'@type': type.googleapis.com/envoy.config.cluster.v2.Cluster":                "4: envoy.config.cluster.v2.Cluster is not a type that a snapshot can hold; did you mean envoy.config.cluster.v3.Cluster?",
		"---\nstatic_resources:\n  cluster: []":                                            `5: unknown field "cluster"; did you mean clusters?`,
		"name: b":                                                                          `3: the key "name" is repeated from line 2`,
		"connect_timeout: 1s\nconnectTimeout: 2s":                                          `4: Cluster "a": the key "connectTimeout" is repeated from line 3`,
		"alt_stat_name: b\u00a0":                                                           "3: this line has a no-break space",
		"---\nresources:\n- name: b\n  name: c":                                            "6: the key \"name\" is repeated from line 5; keep one, or start the next item",
		"---\nresources: []\nconnect_timeout: -5s":                                         `5: unknown field "connect_timeout"; if it belongs to what is above it, indent it`,
		"---\nresources: []\nadmin: {}":                                                    `5: unknown field "admin"`,
		"---\nstatic_resources: {}\nlb_policy: RANDOM":                                     `5: unknown field "lb_policy"`,
		"---\nstatic_resources: {}\nstaticResources: {}":                                   `5: the key "staticResources" is repeated`,
		"---\nconfigs: []\nname: b":                                                        `5: unknown field "name"`,
		"---\n'@type': x/envoy.service.discovery.v3.Resource\nresource: {}\ntype: EDS":     `6: unknown field "type"`,
		"---\nstatic_resources:\nclusters: []":                                             "5: clusters belongs under static_resources",
	} {
		err := read(t, cluster+"name: a\n"+text).Incomplete()
		if err == nil || !strings.Contains(err.Error(), want) || fault.KindOf(err) != fault.Usage {
			t.Errorf("%s\n got: %v\nwant: %s", text, err, want)
		}
	}
}

func TestUnreadable(t *testing.T) {
	explosion := "a0: &a0 [x, x]\n"
	for i := range 80 {
		explosion += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	nested := func(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }
	for _, test := range []struct{ name, text, want string }{
		{"empty", "# nothing\n", "empty:1: no resources"},
		{"other", "apiVersion: v1\nkind: Pod", "other:1: no resources"},
		{"typo", "# x\nresource: []", `typo:2: unknown field "resource"; did you mean resources?`},
		{"indent", "resources:\n- a: 1\n  b: 2\n  c:\n    d: 1\n   e: 2\n  f: 3\n", "indent:6: did not find expected key"},
		{"braces", "{}", "braces:1: no resources"},
		{"fence", "```yaml\nresources: []\n```", "fence:1: this is a Markdown fence"},
		{"colon", "a: 1\nb：2\nc: 3\n", "colon:2: this line has a full-width colon"},
		{"bare", "resources:\n- @type: a", `bare:2: found character that cannot start any token; put "@type" in quotes`},
		{"tab", "a:\n\tb: 1", "; indent with spaces"},
		{"slashes.json", "{\r\"a\": 1,\r// why\r\"b\": 2}", "slashes.json:3: invalid character '/' looking for beginning of object key string; JSON has no comments"},
		{"anchor", "a: 1\nb: *c\nd: 1\n", "anchor:2: unknown anchor"},
		{"variable", "\nresources: ${red.port}", "variable:2: no such backend"},
		{"comma.json", "{\n\"a\": 1\n\"b\": 2}", "comma.json:3: invalid character"},
		{"cut.json", "{\n\"resources\": [\n{}", "cut.json:3: the JSON ends too soon; what opens on line 2"},
		{"cycle", "resources: &a [*a]", "cycle:1: the alias *a is inside its own anchor"},
		{"explosion", explosion, "aliases expand to over"},
		{"deep", "resources: " + nested(200), "deep:1: nesting is deeper than 200"},
		{"deep.json", nested(100_000), "deep.json:1: nesting is deeper than 200"},
		{"deeper", "resources: " + nested(100_000), "nesting is deeper than 200"},
		{"aliased", "a: &a " + nested(199) + "\nresources: [*a]", "aliased:2: nesting is deeper than 200"},
		{"large", strings.Repeat(" ", MaxSize+1), "larger than 64 MB"},
	} {
		_, err := Read(test.name, []byte(test.text), bluePort)
		if err == nil || !strings.Contains(err.Error(), test.want) || fault.KindOf(err) != fault.Usage {
			t.Errorf("%s: got %v, want %s", test.name, err, test.want)
		}
	}
	read(t, "resources: "+nested(199))
}

func TestBootstrapPassesEnvoysValidators(t *testing.T) {
	const node = `edge: "a" #1`
	bootstrap := &bootstrapv3.Bootstrap{}
	strict(t, Bootstrap(node, netip.MustParseAddrPort("127.0.0.1:18000")), bootstrap)
	if err := resource.Validate(bootstrap); err != nil {
		t.Error(err)
	}
	xds := bootstrap.GetStaticResources().GetClusters()[0]
	dialled := bootstrap.GetDynamicResources().GetAdsConfig().GetGrpcServices()[0].GetEnvoyGrpc().GetClusterName()
	addresses := (&resource.Resource{Message: xds.GetLoadAssignment()}).Addresses()
	if bootstrap.GetNode().GetId() != node || dialled != xds.GetName() || !slices.Equal(addresses, []string{"127.0.0.1:18000"}) {
		t.Errorf("the bootstrap does not lead %s to the lab:\n%s", node, resource.Format(bootstrap))
	}
}
