package embedded

import (
	"context"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/lab"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// A lesson replaces its lab often, and would otherwise have two servers in memory each time.
func TestAClosedEndpointLetsGoOfItsServer(t *testing.T) {
	dir := must(os.MkdirTemp("", "cplab"))(t)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	cluster := must(Start(Options{Dir: dir, Failed: func(err error) { t.Error(err) }}))(t)
	routes, listening := weak.Make(cluster.server.Handler.GoRestfulContainer), cluster.endpoint
	cluster.Close()
	// Its goroutines end in their own time, and nothing announces that.
	freed := wait.PollUntilContextTimeout(t.Context(), time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		runtime.GC()
		return routes.Value() == nil, nil
	})
	if runtime.KeepAlive(listening); freed != nil {
		t.Error("the endpoint, which net/http's pools point to, still has the server")
	}
}

func TestServer(t *testing.T) {
	dir := must(os.MkdirTemp("", "cplab"))(t) // t.TempDir is too long for a socket's path
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	cluster := must(Start(Options{Dir: dir, Failed: func(err error) { t.Error(err) }}))(t)
	t.Cleanup(cluster.Close)
	client := dynamic.NewForConfigOrDie(cluster.Config())
	in := func(kind storedKind) dynamic.ResourceInterface {
		if kind.clusterScoped {
			return client.Resource(kind.resource)
		}
		return client.Resource(kind.resource).Namespace("default")
	}

	for _, kind := range storedKinds {
		t.Run(kind.resource.GroupResource().String(), func(t *testing.T) {
			object := &unstructured.Unstructured{}
			object.SetGroupVersionKind(kind.resource.GroupVersion().WithKind(kind.name()))
			object.SetGenerateName("a")
			created, err := in(kind).Create(t.Context(), object, metav1.CreateOptions{})
			if kind.resource.Group == registration.Group {
				if err == nil || !strings.Contains(err.Error(), "--cluster local") {
					t.Fatalf("a webhook configuration gave %v", err)
				}
				return
			}
			name, annotate := must(created, err)(t).GetName(), []byte(`{"metadata": {"annotations": {"a": "b"}}}`)
			patched := must(in(kind).Patch(t.Context(), name, types.MergePatchType, annotate, metav1.PatchOptions{}))(t)
			if rose := patched.GetGeneration() > created.GetGeneration(); rose != (kind.name() == "Deployment") {
				t.Errorf("an annotation took the generation from %d to %d", created.GetGeneration(), patched.GetGeneration())
			}
			if list := must(in(kind).List(t.Context(), metav1.ListOptions{FieldSelector: "metadata.name=" + name}))(t); len(list.Items) != 1 {
				t.Errorf("a list has %d of it", len(list.Items))
			}
		})
	}

	t.Run("an Event is in both groups", func(t *testing.T) {
		event := &unstructured.Unstructured{}
		_ = event.UnmarshalJSON([]byte(`{"apiVersion": "events.k8s.io/v1", "kind": "Event", "metadata": {"name": "e"}, "note": "hot", "regarding": {"name": "blue"}}`))
		events := client.Resource(event.GroupVersionKind().GroupVersion().WithResource("events")).Namespace("default")
		watch := must(events.Watch(t.Context(), metav1.ListOptions{FieldSelector: "regarding.name=blue"}))(t)
		defer watch.Stop()
		must(events.Apply(t.Context(), "e", event, metav1.ApplyOptions{FieldManager: "test"}))(t)
		if seen, ok := (<-watch.ResultChan()).Object.(*unstructured.Unstructured); !ok || seen.Object["note"] != "hot" {
			t.Errorf("the watch gave %v", seen)
		}
		if stored := must(client.Resource(coreEvents).Namespace("default").Get(t.Context(), "e", metav1.GetOptions{}))(t); stored.Object["message"] != "hot" {
			t.Errorf("the core group has %v", stored)
		}
	})

	t.Run("a CRD is never newly established", func(t *testing.T) {
		crds, crd := crdclient.NewForConfigOrDie(cluster.Config()).CustomResourceDefinitions(), &apiextensionsv1.CustomResourceDefinition{}
		must(crd, yaml.Unmarshal(lab.CRD, crd))(t)
		crd = must(crds.Create(t.Context(), crd, metav1.CreateOptions{}))(t)
		watch := must(crds.Watch(t.Context(), metav1.SingleObject(crd.ObjectMeta)))(t)
		defer watch.Stop()
		for !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
			crd = (<-watch.ResultChan()).Object.(*apiextensionsv1.CustomResourceDefinition)
		}
		if age := time.Since(apihelpers.FindCRDCondition(crd, apiextensionsv1.Established).LastTransitionTime.Time); age < newlyEstablished {
			t.Errorf("it was established %s ago, so a create would sleep", age)
		}
	})
}
