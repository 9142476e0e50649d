package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// TestDeploymentFollowsTheSpec calls Reconcile itself, through a client with no cache, so it never waits.
func TestDeploymentFollowsTheSpec(t *testing.T) {
	r, ctx := newTestReconciler(t), t.Context()
	instance := &GatewayInstance{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: "test-"}, // the cluster may have been used before
		Spec:       GatewayInstanceSpec{Replicas: 2},
	}
	must(t, r.Create(ctx, instance))
	key := client.ObjectKeyFromObject(instance)

	for _, replicas := range []int32{2, 0} {
		instance.Spec.Replicas = replicas
		must(t, r.Update(ctx, instance))
		for range 2 { // a new instance's first round only adds the finalizer
			_, err := r.Reconcile(ctx, ctrl.Request{NamespacedName: key})
			must(t, err)
		}
		must(t, r.Get(ctx, key, instance))
		if got := instance.Status.ObservedGeneration; got != instance.Generation {
			t.Errorf("observedGeneration is %d, want %d", got, instance.Generation)
		}
	}
}

func newTestReconciler(t *testing.T) *reconciler {
	if os.Getenv("USE_EXISTING_CLUSTER")+os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("there is no API server: use cplab run -- go test ./..., or set KUBEBUILDER_ASSETS")
	}
	environment := &envtest.Environment{CRDDirectoryPaths: []string{"crd.yaml"}, ErrorIfCRDPathMissing: true}
	config, err := environment.Start()
	must(t, err)
	t.Cleanup(func() { must(t, environment.Stop()) })
	must(t, AddToScheme(scheme.Scheme))
	direct, err := client.New(config, client.Options{})
	must(t, err)

	registry := Registry{URL: os.Getenv("CPLAB_REGISTRY")}
	if registry.URL == "" {
		acceptsAll := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		t.Cleanup(acceptsAll.Close)
		registry.URL = acceptsAll.URL
	}
	return &reconciler{Client: direct, registry: registry}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
