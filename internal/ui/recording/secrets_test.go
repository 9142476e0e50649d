package recording_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/ui/recording"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

func TestMain(m *testing.M) {
	runner.RunIfChild(map[string]func() host.Program{"lab/xds": func() host.Program { return xdshost.Program(xdshost.Hooks{}) }})
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A use is one way to give a lab a Secret's value. In it, <raw> is the value as it is, <json>
// is it quoted, <noted> is that within a quoted manifest, and <base64> is it encoded.
type use struct {
	command string // a lab command, which may name f.yaml
	request string // or else METHOD PATH [CONTENT-TYPE], as kubectl would send it
	body    string // of the file, or of the request
	fails   bool
}

const (
	secrets  = "/api/v1/namespaces/default/secrets"
	manifest = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "till"`
	applied  = manifest + `, "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "{\"stringData\": {\"pin\": <noted>}}"}}, "stringData": {"pin": <json>}}`
	tls      = "type.googleapis.com/envoy.extensions.transport_sockets.tls.v3."
	served   = `resources:
- {"@type": type.googleapis.com/envoy.config.cluster.v3.Cluster, name: bank, transport_socket: {name: tls, typed_config: {"@type": ` + tls + `UpstreamTlsContext,
   common_tls_context: {tls_certificates: [{private_key: {inline_string: <json>}}], tls_certificate_sds_secret_configs: [{name: key, sds_config: {ads: {}}}]}}}}
- "@type": ` + tls + "Secret\n  name: key\n  "
	publish = "xds publish edge f.yaml --version <version>"
)

var uses = []use{
	{request: "PUT " + secrets + "/till", body: applied},
	{request: "POST " + secrets, body: applied, fails: true},
	{request: "PATCH " + secrets + "/till application/strategic-merge-patch+json", body: applied},
	{request: "PATCH " + secrets + "/till?fieldManager=m&force=true application/apply-patch+yaml", body: manifest + `}, "data": {"pin": "<base64>"}}`},
	{request: "PATCH " + secrets + "/till application/json-patch+json", body: `[{"op": "add", "path": "/stringData", "value": {"pin": <json>}}]`},
	{request: "PATCH " + secrets + "/till?fieldValidation=Strict application/merge-patch+json", body: `{"stringdata": {"pin": <json>}}`, fails: true},
	{request: "PATCH " + secrets + "/till application/merge-patch+json", body: `{"stringData": [<json>]}`, fails: true},
	{request: "GET " + secrets + "/till"},
	{command: "object apply f.yaml", body: applied},
	{command: "object apply f.yaml", body: manifest + `}, "stringData": {"pin": [<json>]}}`, fails: true},
	{command: "object apply f.yaml", body: "kind: Secret\nstringData:\n  pin: *<word>\n", fails: true},
	{command: "object replace f.yaml", body: manifest + `}, "stringdata": {"pin": <json>}}`, fails: true},
	{request: "PUT " + secrets + "/till", body: manifest + `}, "stringdata": {"pin": <json>}}`},
	{command: "object get secret/till"},
	{command: "show f.yaml", body: "<raw>"},
	{command: "object patch secret/till stringData.pin=<json>"},
	{command: "object replace Secret/till data.pin='<base64>'"},
	{command: "object patch secret/till stringData.pin=open <raw>", fails: true},
	{command: "object patch secert/till stringData.pin=<json>", fails: true},
	{command: "object pacth secret/till stringData.pin=<json>", fails: true},
	{command: "webhook set --when <json> secrets stringData.other=<json>"},
	{command: publish, body: served + "generic_secret: {secret: {inline_string: <json>}}"},
	{command: publish, body: served + "tls_certificate: {password: {inline_bytes: '<base64>'}}"},
	{command: publish, body: served + "tls_certificate: {private_key_provider: {provider_name: p, typed_config: {'@type': type.googleapis.com/google.protobuf.Struct, value: {pin: <json>}}}}"},
	{command: publish, body: served + "generic_secret: {secret: {inline_string: <number>}}"},
	{command: publish, body: served + "tls_certificate: {private_key: <json>}", fails: true},
}

func TestNoRecordingHoldsASecretsValue(t *testing.T) {
	dir := t.TempDir()
	kubeconfig, name := filepath.Join(dir, "kubeconfig"), filepath.Join(dir, "recording")
	slot := session.New(kubeconfig)
	defer slot.Clear()
	_, err := slot.Start(t.Context(), session.Options{Parts: []string{state.PartXDS, state.PartCluster}}, nil)
	check(t, err)
	recorder, err := recording.Record(name, slot)
	check(t, err)
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	check(t, err)
	config.QPS = -1
	kubectl, err := corev1client.NewForConfig(config)
	check(t, err)
	watch, err := kubectl.Secrets("default").Watch(t.Context(), metav1.ListOptions{})
	check(t, err)
	defer watch.Stop()
	go func() {
		for range watch.ResultChan() { // the gate records each event as it passes
		}
	}()

	run := func(u use, fill *strings.Replacer) (output string) {
		var err error
		if words := strings.Fields(u.request + " application/json"); u.request != "" {
			request := kubectl.RESTClient().Verb(words[0]).RequestURI(words[1]).SetHeader("Content-Type", words[2]).Body([]byte(fill.Replace(u.body)))
			// kubectl get asks for a Table, whose rows have each object's annotations.
			if words[0] == "GET" {
				request.SetHeader("Accept", "application/json;as=Table;v=v1;g=meta.k8s.io")
			}
			err = request.Do(t.Context()).Error()
		} else {
			check(t, os.WriteFile(filepath.Join(dir, "f.yaml"), []byte(fill.Replace(u.body)), 0o600))
			args := strings.Fields(u.command)
			for i := range args {
				args[i] = fill.Replace(args[i])
			}
			output, err = slot.Do(t.Context(), control.Command{Args: args, Dir: dir})
		}
		if (err != nil) != u.fails {
			t.Fatalf("%+v: got the error %v", u, err)
		}
		recorder.Page(page.Page{}) // a frame, however soon after the last
		return output
	}
	for _, command := range []string{"object create secret/till", "client start edge --subscriber", "client start delta --node edge --delta"} {
		run(use{command: command}, strings.NewReplacer())
	}

	// Each value has a short part of its own that no escaping changes, by which a leak is found.
	random, traces := rand.New(rand.NewPCG(1, 0)), map[string]use{}
	for _, form := range []string{"%s", `say "%s" \`, "<密码>\n%s\t&"} {
		for _, i := range random.Perm(len(uses)) {
			word, number := fmt.Sprintf("Z%c%03d", 'G'+random.IntN(20), len(traces)), fmt.Sprint(1e12+random.Int64N(1e12))
			value := fmt.Sprintf(form, word)
			quoted, encoded := state.JSONText(value), base64.StdEncoding.EncodeToString([]byte(value))
			noted := state.JSONText(quoted)
			traces[word], traces[encoded], traces[number] = uses[i], uses[i], uses[i]
			run(uses[i], strings.NewReplacer("<raw>", value, "<json>", quoted, "<noted>", noted[1:len(noted)-1], "<base64>", encoded,
				"<word>", word, "<number>", number, "<version>", fmt.Sprint(len(traces))))
		}
	}
	run(use{command: "object patch secret/till stringData.pin=last-one"}, strings.NewReplacer())
	if output := run(use{command: "object get secret/till"}, strings.NewReplacer()); !strings.Contains(output, "bGFzdC1vbmU=") {
		t.Errorf("whoever asks should still get the value, but got:\n%s", output)
	}
	check(t, recorder.Close())

	recorded, err := os.ReadFile(name)
	check(t, err)
	for trace, u := range traces {
		if before, _, found := strings.Cut(string(recorded), trace); found {
			t.Errorf("%s%s leaks: %s%s", u.command, u.request, before[max(0, len(before)-120):], trace)
		}
	}
	for _, kept := range []string{`"secret/till"`, `{"pin":"[redacted]"}`, "stringData.pin=[redacted]", "MODIFIED", "generic_secret"} {
		if !strings.Contains(string(recorded), kept) {
			t.Errorf("the recording lacks %s", kept)
		}
	}
	if info, err := os.Stat(name); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("only its owner should be able to read the recording: %v, %v", info.Mode(), err)
	}
}
