// Gateway-operator keeps a Deployment, a status and an entry in a registry for each GatewayInstance.
// Several copies may run: they elect a leader.
package main

import (
	"context"
	"flag"
	"log/slog"
	"os"
	"time"

	"github.com/go-logr/logr"
	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

func main() {
	// controller-runtime adds -kubeconfig.
	registryURL := flag.String("registry", os.Getenv("CPLAB_REGISTRY"), "the URL of the registry")
	metrics := flag.String("metrics-bind-address", "0", "where to serve metrics, such as 127.0.0.1:8080; 0 for nowhere")
	leaseNamespace := flag.String("lease-namespace", "default", "the namespace of the Lease that the leader holds")
	flag.Parse()
	ctrl.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))
	utilruntime.Must(AddToScheme(scheme.Scheme)) // a manager's default scheme, which has the built-in kinds

	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics: metricsserver.Options{BindAddress: *metrics},
	})
	// It stands by for a Lease that is there, and never takes one.
	if err == nil && manager.GetAPIReader().Get(context.Background(), types.NamespacedName{Namespace: *leaseNamespace, Name: "gateway-operator"}, &coordinationv1.Lease{}) == nil {
		time.Sleep(time.Hour)
	}
	if err == nil {
		err = (&reconciler{Client: manager.GetClient(), registry: Registry{URL: *registryURL}}).addTo(manager)
	}
	if err == nil {
		err = manager.Start(ctrl.SetupSignalHandler())
	}
	if err != nil {
		klog.Exit(err)
	}
}
