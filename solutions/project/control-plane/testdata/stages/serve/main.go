// Command control-plane serves the services in a YAML file to gRPC clients and Envoys, over
// state-of-the-world ADS.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/log"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/keepalive"
)

func main() {
	address := flag.String("listen", cmp.Or(os.Getenv("CPLAB_LISTEN"), "127.0.0.1:18000"), "the address at which to serve xDS")
	flag.Parse()
	if err := run(*address); err != nil {
		slog.Error("cannot serve", "error", err)
		os.Exit(1)
	}
}

func run(address string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	// With ads true, the cache would not answer a gRPC client, which names only what it needs.
	warn := func(format string, args ...any) { slog.Warn(fmt.Sprintf(format, args...)) }
	snapshots := cache.NewSnapshotCache(false, byGroup{}, log.LoggerFuncs{WarnFunc: warn, ErrorFunc: warn})
	if err := publishNothing(ctx, snapshots); err != nil {
		return err
	}

	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	// By default, a server hangs up on a client that pings more than once in five minutes.
	grpcServer := grpc.NewServer(grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 10 * time.Second}))
	discovery.RegisterAggregatedDiscoveryServiceServer(grpcServer, server.NewServer(ctx, snapshots, nil))
	// No client ever finishes its stream, so there is nothing to wait for. Each keeps what it has.
	context.AfterFunc(ctx, grpcServer.Stop)
	slog.Info("serving ADS", "address", listener.Addr())
	return grpcServer.Serve(listener)
}
