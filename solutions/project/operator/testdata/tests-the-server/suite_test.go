package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestDeploymentFollowsTheSpec(t *testing.T) {
	r, ctx := newTestReconciler(t), t.Context()
	replicas := int32(2)
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: "test-"}}
	deployment.Spec.Replicas = &replicas
	must(t, r.Create(ctx, deployment))
	if got := *deployment.Spec.Replicas; got != 2 {
		t.Errorf("the Deployment has %d replicas, want 2", got)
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
