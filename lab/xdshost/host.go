// Package xdshost runs an exercise inside a real xDS control plane:
// go-control-plane's caches behind its gRPC server.
package xdshost

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"sync"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	clusterservice "github.com/envoyproxy/go-control-plane/envoy/service/cluster/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	endpointservice "github.com/envoyproxy/go-control-plane/envoy/service/endpoint/v3"
	extensionservice "github.com/envoyproxy/go-control-plane/envoy/service/extension/v3"
	listenerservice "github.com/envoyproxy/go-control-plane/envoy/service/listener/v3"
	routeservice "github.com/envoyproxy/go-control-plane/envoy/service/route/v3"
	runtimeservice "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	secretservice "github.com/envoyproxy/go-control-plane/envoy/service/secret/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/config"
	"github.com/envoyproxy/go-control-plane/pkg/server/sotw/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/wire"
)

// Program returns a control plane that calls hooks.
func Program(hooks Hooks) host.Program {
	return func(conn *host.Conn) {
		plane := &controlPlane{conn: conn, hooks: hooks}
		if hooks.Version == nil {
			plane.hooks.Version = plane.counter.next
		}
		if hooks.Publish == nil {
			plane.hooks.Publish = setSnapshot
		}
		if hooks.Move == nil {
			plane.hooks.Move = moveCopy
		}
		host.Handle(conn, wire.XDSStart, plane.start)
		host.Handle(conn, wire.XDSPublish, plane.publish)
		host.Handle(conn, wire.XDSMove, plane.move)
		host.Handle(conn, wire.XDSUpdate, plane.update)
		host.Handle(conn, wire.XDSClear, plane.clear)
		host.Handle(conn, wire.XDSDump, plane.dump)
	}
}

type controlPlane struct {
	conn      *host.Conn
	hooks     Hooks
	counter   counter
	options   wire.XDSOptions
	tracker   *tracker
	snapshots *snapshots
	linear    *cache.LinearCache

	// mu is held while the exercise runs, so that a dump never reads a resource
	// that the exercise is writing.
	mu      sync.Mutex
	updates int // of the LinearCache, whose version is this count
}

func (p *controlPlane) start(ctx context.Context, options wire.XDSOptions) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("listen for xDS streams: %w", err)
	}
	hash := chooseHash(options.Hash, p.hooks.NodeHash)
	p.options = p.describe(options)
	p.tracker = newTracker(hash, p, options.LeakWatches)
	p.snapshots = &snapshots{SnapshotCache: cache.NewSnapshotCache(options.ADS, hash, logger{p}), tracker: p.tracker}
	p.linear = cache.NewLinearCache(resource.EndpointType, cache.WithLogger(logger{p}))
	p.tracker.Cache = p.chooseCache(options.Cache)

	var serverOptions []config.XDSOption
	if options.Ordered {
		serverOptions = append(serverOptions, sotw.WithOrderedADS())
	}
	xds := server.NewServer(ctx, p.tracker, p.tracker.callbacks(), serverOptions...)
	rpc := grpc.NewServer()
	discovery.RegisterAggregatedDiscoveryServiceServer(rpc, xds)
	listenerservice.RegisterListenerDiscoveryServiceServer(rpc, xds)
	routeservice.RegisterRouteDiscoveryServiceServer(rpc, xds)
	routeservice.RegisterScopedRoutesDiscoveryServiceServer(rpc, xds)
	routeservice.RegisterVirtualHostDiscoveryServiceServer(rpc, xds)
	clusterservice.RegisterClusterDiscoveryServiceServer(rpc, xds)
	endpointservice.RegisterEndpointDiscoveryServiceServer(rpc, xds)
	secretservice.RegisterSecretDiscoveryServiceServer(rpc, xds)
	runtimeservice.RegisterRuntimeDiscoveryServiceServer(rpc, xds)
	extensionservice.RegisterExtensionConfigDiscoveryServiceServer(rpc, xds)
	// The server lives as long as the process.
	go func() { _ = rpc.Serve(listener) }()
	return listener.Addr().String(), nil
}

// describe fills in what options leaves to the exercise.
func (p *controlPlane) describe(options wire.XDSOptions) wire.XDSOptions {
	const exercise = "code"
	if p.hooks.NodeHash != nil {
		options.Hash = cmp.Or(options.Hash, exercise)
	}
	if p.hooks.Mux != nil {
		options.Cache = cmp.Or(options.Cache, exercise)
	}
	options.Hash, options.Cache = cmp.Or(options.Hash, wire.HashID), cmp.Or(options.Cache, wire.CacheSnapshot)
	return options
}

func (p *controlPlane) authorize(identity string, node *core.Node) error {
	if p.hooks.Authorize == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.hooks.Authorize(identity, claimed(node)); err != nil {
		return status.Error(codes.PermissionDenied, status.Convert(err).Message())
	}
	return nil
}

func (p *controlPlane) replied(reply Reply) {
	if p.hooks.OnReply == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.hooks.OnReply(context.Background(), p.snapshots, reply); err != nil {
		p.warn("OnReply: " + err.Error())
	}
	p.snapshots.takeCalls()
}

func (p *controlPlane) warn(text string) {
	p.conn.Note(wire.Note{Source: "cache", Kind: "log", Text: text, Failed: true})
}
