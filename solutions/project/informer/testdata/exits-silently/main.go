// Command podfinder answers questions about a cluster's Pods over HTTP.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	kubeconfig := flag.String("kubeconfig", os.Getenv("KUBECONFIG"), "the cluster's kubeconfig; in a Pod, leave it empty")
	listen := flag.String("listen", cmp.Or(os.Getenv("CPLAB_LISTEN"), "127.0.0.1:8080"), "the address to serve on")
	flag.Parse()
	if err := run(*kubeconfig, *listen); err != nil {
		os.Exit(1)
	}
}

func run(kubeconfig, listen string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	client, err := connect(kubeconfig)
	if err != nil {
		return fmt.Errorf("connect: %w", err)
	}
	informer := newPodInformer(client)

	mux := http.NewServeMux()
	serveLive(mux, client)
	serveStore(mux, informer)
	serveChurn(mux, informer)

	go informer.RunWithContext(ctx)
	return serve(ctx, listen, mux)
}
