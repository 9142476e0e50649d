// Gateway-controller runs the reference controller as a program of its own, with
// nothing of the lab around it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/kube"
	"github.com/cplab/cplab/lab/registry"
)

const workers = 2

var (
	kubeconfig  = flag.String("kubeconfig", "", "the cluster's kubeconfig file, which cplab env names")
	registryURL = flag.String("registry", "", "the registry's URL, which cplab do registry url prints")
	image       = flag.String("image", controller.DefaultImage, "the container image of every gateway")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "gateway-controller:", err)
		os.Exit(1)
	}
}

func run() error {
	if *kubeconfig == "" || *registryURL == "" || *image == "" {
		return errors.New("--kubeconfig, --registry and --image each need a value; see --help")
	}
	config, err := clientcmd.BuildConfigFromFlags("", *kubeconfig)
	if err != nil {
		return fmt.Errorf("read the kubeconfig: %w", err)
	}
	client, err := kube.New(config)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	c := &controller.Controller{Client: client, Registry: registry.NewClient(*registryURL), Image: *image}
	return c.Run(ctx, workers)
}
