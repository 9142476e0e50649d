// Gateway-controller does a round for each GatewayInstance.
// Run one copy: it has no leader election.
package main

import (
	"context"
	"flag"
	"os"
	"os/signal"
	"syscall"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
)

func main() {
	kubeconfig := flag.String("kubeconfig", os.Getenv("KUBECONFIG"), "the cluster's kubeconfig; leave it empty inside a Pod")
	workers := flag.Int("workers", 2, "how many instances to work on at once")
	flag.Parse()

	config, err := clientcmd.BuildConfigFromFlags("", *kubeconfig)
	if err != nil {
		klog.Exitf("load the kubeconfig: %v", err)
	}
	config.QPS, config.Burst = 50, 100 // the default is 5 requests a second

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	run(ctx, &reconciler{lab: NewLabClientOrDie(config)}, *workers)
}
