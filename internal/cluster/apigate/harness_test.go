package apigate_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cluster/embedded"
	"github.com/cplab/cplab/internal/cluster/instances"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab"
	"github.com/cplab/cplab/lab/api"
)

func TestMain(m *testing.M) { leaktest.Main(m) }

// gated is a gate in front of a real server that has the GatewayInstance CRD.
type gated struct {
	*apigate.Gate
	t     *testing.T
	store *state.Store
	user  *objects.Client
}

func startGated(t *testing.T, changes ...func(*apigate.Hooks)) gated {
	t.Helper()
	t.Parallel()
	dir, err := rundir.Claim("")
	succeed(t, err)
	t.Cleanup(dir.Release)
	cluster, err := embedded.Start(embedded.Options{Dir: dir.Path, Failed: func(err error) { t.Error(err) }})
	succeed(t, err)
	t.Cleanup(cluster.Close)

	g := gated{t: t, store: state.NewStore()}
	server, err := mirror.Start(t.Context(), g.store, cluster.Config())
	succeed(t, err)
	t.Cleanup(server.Close)
	tracker := instances.Track(g.store, server)
	hooks := apigate.Hooks{Written: server.CatchUp, Showing: tracker.CatchUp, Redefined: server.Redefined}
	for _, change := range changes {
		change(&hooks)
	}
	g.Gate, err = apigate.Start(g.store, cluster.Config(), hooks)
	succeed(t, err)
	t.Cleanup(g.Close)
	g.store.AddSources(state.Source{Share: state.ShareCluster, Fill: server.Fill},
		state.Source{Share: state.ShareCluster, Fill: tracker.Fill}, state.Source{Share: state.ShareAPI, Fill: g.Fill})
	g.user, err = objects.NewClient(g.Config(apigate.User), cluster.Config(), server.Kinds)
	succeed(t, err)
	g.install(string(lab.CRD))
	g.await(func(s *state.State) bool { return s.Counts["customresourcedefinition"] == 1 })
	succeed(t, g.store.Await(t.Context(), func() bool { return server.Follows(api.Resource.Resource) }))
	return g
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (g gated) parse(text string) *unstructured.Unstructured {
	g.t.Helper()
	object := &unstructured.Unstructured{}
	succeed(g.t, yaml.Unmarshal([]byte(text), object))
	return object
}

func (g gated) install(crd string) {
	g.t.Helper()
	_, err := g.user.Apply(g.t.Context(), g.parse(crd), metav1.ApplyOptions{FieldManager: objects.Manager})
	succeed(g.t, err)
}

// instance returns a GatewayInstance whose other fields are given in YAML's flow style.
func (g gated) instance(name, fields string) *unstructured.Unstructured {
	return g.parse("{apiVersion: lab.cplab.dev/v1alpha1, kind: GatewayInstance, metadata: {name: " + name + "}, " + fields + "}")
}

func (g gated) instances(actor string) dynamic.ResourceInterface {
	return dynamic.NewForConfigOrDie(g.Config(actor)).Resource(api.Resource).Namespace(metav1.NamespaceDefault)
}

func (g gated) create(name, fields string) *unstructured.Unstructured {
	g.t.Helper()
	stored, err := g.user.Create(g.t.Context(), g.instance(name, fields), objects.WriteOptions{})
	succeed(g.t, err)
	return stored
}

func (g gated) patch(actor, name string, patchType types.PatchType, body string, subresources ...string) error {
	options := metav1.PatchOptions{FieldManager: objects.Manager}
	if patchType == types.ApplyPatchType {
		options.Force = new(true)
	}
	_, err := g.instances(actor).Patch(g.t.Context(), name, patchType, []byte(body), options, subresources...)
	return err
}

func (g gated) state() *state.State {
	current, _ := g.store.Current()
	return current
}

func (g gated) await(condition func(*state.State) bool) {
	g.t.Helper()
	deadline := time.After(time.Minute)
	for {
		current, changed := g.store.Current()
		if condition(current) {
			return
		}
		select {
		case <-changed:
		case <-deadline:
			g.t.Fatal("the state never met the condition")
		}
	}
}
