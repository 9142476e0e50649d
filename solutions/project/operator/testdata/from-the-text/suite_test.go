package main

import (
	"os"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestAnInstanceGetsItsDeployment(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	environment := &envtest.Environment{CRDDirectoryPaths: []string{"crd.yaml"}}
	config, err := environment.Start()
	must(err)
	t.Cleanup(func() { must(environment.Stop()) })
	must(AddToScheme(scheme.Scheme))
	c, err := client.New(config, client.Options{})
	must(err)

	in := &GatewayInstance{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", GenerateName: "suite-"},
		Spec:       GatewayInstanceSpec{Replicas: 2, Message: "hello"},
	}
	must(c.Create(t.Context(), in))
	_, err = (&gateways{c, Registry{URL: os.Getenv("CPLAB_REGISTRY")}}).Reconcile(t.Context(), in)
	must(err)

	var d appsv1.Deployment
	must(c.Get(t.Context(), client.ObjectKeyFromObject(in), &d))
	if *d.Spec.Replicas != 2 || !slices.Equal(d.Spec.Template.Spec.Containers[0].Args, EnvoyArgs("hello")) {
		t.Errorf("the Deployment's spec is %+v", d.Spec)
	}
}
