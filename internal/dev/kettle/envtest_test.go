package main

import (
	"os"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// TestReconcile is an envtest suite that knows nothing of cplab.
func TestReconcile(t *testing.T) {
	if os.Getenv("USE_EXISTING_CLUSTER")+os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("there is no cluster, and no API server to start")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	environment := &envtest.Environment{CRDDirectoryPaths: []string{"crd.yaml"}, ErrorIfCRDPathMissing: true}
	config, err := environment.Start()
	check(err)
	defer func() { check(environment.Stop()) }()
	scheme := runtime.NewScheme()
	check(corev1.AddToScheme(scheme))
	check(addToScheme(scheme))
	api, err := client.New(config, client.Options{Scheme: scheme})
	check(err)

	kettle := &Kettle{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "blue"}}
	kettle.Spec.Litres = 3
	check(api.Create(t.Context(), kettle))
	key := client.ObjectKeyFromObject(kettle)
	_, err = (&reconciler{Client: api, live: api, done: map[string]int64{}}).Reconcile(t.Context(), ctrl.Request{NamespacedName: key})
	check(err)
	own := &corev1.ConfigMap{}
	if check(api.Get(t.Context(), key, own)); own.Data["litres"] != "3" {
		t.Errorf("the ConfigMap holds %v", own.Data)
	}
}
