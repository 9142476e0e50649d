// Command control-plane serves the services in services.yaml over ADS.
package main

import (
	"context"
	"flag"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"google.golang.org/grpc"
)

func main() {
	flags := flag.NewFlagSet("control-plane", flag.ExitOnError)
	address := flags.String("listen", os.Getenv("CPLAB_LISTEN"), "where to serve ADS")
	_ = flags.Parse(os.Args[1:])
	log := slog.New(slog.NewJSONHandler(os.Stdout, nil))
	if err := run(*address, log); err != nil {
		log.Error("stopping", "error", err)
		os.Exit(1)
	}
}

func run(address string, log *slog.Logger) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()

	seen := look()
	groups, err := seen.parse()
	if err != nil {
		return err
	}
	fleet := newFleet(log)
	fleet.apply(groups)

	socket, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	rpc := grpc.NewServer()
	defer rpc.Stop()
	discovery.RegisterAggregatedDiscoveryServiceServer(rpc, server.NewServer(ctx, fleet.cache, callbacks(fleet, log)))
	failed := make(chan error, 1)
	go func() { failed <- rpc.Serve(socket) }()

	for tick := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return nil
		case err := <-failed:
			return err
		case <-tick:
		}
		now := look()
		if now == seen {
			continue
		}
		seen = now
		groups, err := now.parse()
		if err != nil {
			log.Warn("refused", "reason", err)
			continue
		}
		fleet.apply(groups)
	}
}
