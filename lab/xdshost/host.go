// Package xdshost runs an exercise inside a real xDS control plane:
// go-control-plane's SnapshotCache behind its gRPC server.
package xdshost

import (
	"context"
	"fmt"
	"net"
	"sync"

	clusterservice "github.com/envoyproxy/go-control-plane/envoy/service/cluster/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	endpointservice "github.com/envoyproxy/go-control-plane/envoy/service/endpoint/v3"
	listenerservice "github.com/envoyproxy/go-control-plane/envoy/service/listener/v3"
	routeservice "github.com/envoyproxy/go-control-plane/envoy/service/route/v3"
	secretservice "github.com/envoyproxy/go-control-plane/envoy/service/secret/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"google.golang.org/grpc"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/wire"
)

// Resources is the content of a snapshot, as cache.NewSnapshot takes it.
type Resources = map[resource.Type][]types.Resource

// Hooks are the decisions that an exercise makes. Each one is optional.
type Hooks struct {
	// Version names a snapshot that is published without --version. Calls do not
	// overlap. The default counts: v1, v2, and so on.
	Version func(Resources) (string, error)
	// Publish puts resources in the cache under key. resources is as it was read,
	// duplicates included. Calls do not overlap. The default is NewSnapshot and
	// then SetSnapshot.
	Publish func(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources Resources) error
	// NodeHash gives the key of a node's snapshot. The default is cache.IDHash.
	NodeHash cache.NodeHash
}

// Program returns a control plane that calls hooks.
func Program(hooks Hooks) host.Program {
	return func(conn *host.Conn) {
		plane := &controlPlane{conn: conn, hooks: hooks}
		if hooks.Version == nil {
			plane.hooks.Version = counter()
		}
		if hooks.Publish == nil {
			plane.hooks.Publish = setSnapshot
		}
		host.Handle(conn, wire.XDSClear, plane.clear)
		host.Handle(conn, wire.XDSStart, plane.start)
		host.Handle(conn, wire.XDSPublish, plane.publish)
		host.Handle(conn, wire.XDSDump, plane.dump)
	}
}

type controlPlane struct {
	conn    *host.Conn
	hooks   Hooks
	cache   *snapshots
	tracker *tracker

	// mu is held while the exercise runs, so that a dump never reads a resource
	// that the exercise is writing.
	mu sync.Mutex
}

func (p *controlPlane) start(ctx context.Context, options wire.XDSOptions) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("listen for xDS streams: %w", err)
	}
	hash := chooseHash(options.Hash, p.hooks.NodeHash)
	p.cache = &snapshots{SnapshotCache: cache.NewSnapshotCache(options.ADS, hash, logger{p.conn})}
	p.tracker = newTracker(p.cache, hash, p.conn.Changed)

	xds := server.NewServer(ctx, p.tracker, p.tracker.callbacks())
	rpc := grpc.NewServer()
	discovery.RegisterAggregatedDiscoveryServiceServer(rpc, xds)
	listenerservice.RegisterListenerDiscoveryServiceServer(rpc, xds)
	routeservice.RegisterRouteDiscoveryServiceServer(rpc, xds)
	clusterservice.RegisterClusterDiscoveryServiceServer(rpc, xds)
	endpointservice.RegisterEndpointDiscoveryServiceServer(rpc, xds)
	secretservice.RegisterSecretDiscoveryServiceServer(rpc, xds)
	// The server lives as long as the process.
	go func() { _ = rpc.Serve(listener) }()
	return listener.Addr().String(), nil
}

// logger shows the library's warnings, which for some failures are the only sign.
// It runs under the cache's lock, so it must never call the cache.
type logger struct{ conn *host.Conn }

func (logger) Debugf(string, ...any) {}
func (logger) Infof(string, ...any)  {}

func (l logger) Errorf(format string, args ...any) { l.Warnf(format, args...) }

func (l logger) Warnf(format string, args ...any) {
	l.conn.Note(wire.Note{Source: "cache", Kind: "log", Text: fmt.Sprintf(format, args...), Failed: true})
}
