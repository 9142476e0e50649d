// Command podfinder answers questions about a cluster's Pods over HTTP.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"
)

// grace is how long the requests under way get after SIGTERM.
const grace = 25 * time.Second

func main() {
	if err := run(os.Args[1:]); err != nil {
		slog.Error("podfinder failed", "err", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	flags := flag.NewFlagSet("podfinder", flag.ContinueOnError)
	kubeconfig := flags.String("kubeconfig", os.Getenv("KUBECONFIG"), "the kubeconfig's path")
	listen := flags.String("listen", os.Getenv("CPLAB_LISTEN"), "the HOST:PORT to listen on")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *listen == "" {
		return errors.New("no address to listen on")
	}
	config, err := clientcmd.BuildConfigFromFlags("", *kubeconfig)
	if err != nil {
		return fmt.Errorf("load the kubeconfig: %w", err)
	}
	client, err := typedcorev1.NewForConfig(config)
	if err != nil {
		return fmt.Errorf("make a client: %w", err)
	}
	pods, err := newCatalog(client)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", *listen)
	if err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	go pods.informer.RunWithContext(ctx)

	// The port stays open to the end: the door turns new requests away.
	front := &door{next: routes(client, pods)}
	server := &http.Server{Handler: front, ReadHeaderTimeout: 5 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	last, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	select {
	case <-front.shut():
	case <-last.Done():
	}
	return server.Shutdown(last)
}
