// Package envtest_test is the benchmark's peer: the least that a controller's test
// does with controller-runtime's envtest. It is a module of its own, which the
// benchmark copies and edits.
package envtest_test

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestCreate(t *testing.T) {
	environment := &envtest.Environment{CRDDirectoryPaths: []string{"../../../../lab/crd.yaml"}, ErrorIfCRDPathMissing: true}
	// With no network, kube-apiserver finds no address to advertise. It still listens on loopback only.
	environment.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "192.0.2.1")
	config, err := environment.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := environment.Stop(); err != nil {
			t.Error(err)
		}
	}()
	api, err := client.New(config, client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	instance := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "lab.cplab.dev/v1alpha1",
		"kind":       "GatewayInstance",
		"metadata":   map[string]any{"name": "demo", "namespace": "default"},
		"spec":       map[string]any{"replicas": int64(1)},
	}}
	fmt.Println("installed") // the benchmark stops one clock at this line
	if err := api.Create(t.Context(), instance); err != nil {
		t.Fatal(err)
	}
	fmt.Println("stored") // and another here
}
