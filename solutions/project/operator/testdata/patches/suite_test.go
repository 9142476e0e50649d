package main

import (
	"context"
	"os"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// TestUnderAManager polls until status has a verdict.
func TestUnderAManager(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	config, err := (&envtest.Environment{CRDDirectoryPaths: []string{"crd.yaml"}}).Start()
	must(err)
	must(AddToScheme(scheme.Scheme))
	manager, err := ctrl.NewManager(config, ctrl.Options{Metrics: metricsserver.Options{BindAddress: "0"}})
	must(err)
	must((&reconciler{Client: manager.GetClient(), registry: Registry{URL: os.Getenv("CPLAB_REGISTRY")}}).addTo(manager))
	go func() { _ = manager.Start(t.Context()) }()

	instance := &GatewayInstance{}
	instance.Namespace, instance.GenerateName = "default", "test-"
	must(manager.GetClient().Create(t.Context(), instance))
	key, server := client.ObjectKeyFromObject(instance), manager.GetAPIReader()
	must(wait.PollUntilContextTimeout(t.Context(), 20*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		err := server.Get(ctx, key, instance)
		return len(instance.Status.Conditions) > 0, err
	}))
	deployment := &appsv1.Deployment{}
	must(server.Get(t.Context(), key, deployment))
	if got := *deployment.Spec.Replicas; got != 0 {
		t.Errorf("the Deployment has %d replicas, want 0", got)
	}
}
