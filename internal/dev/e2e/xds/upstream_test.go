package xds_test

import (
	"context"
	"net"
	"slices"
	"strings"
	"testing"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"google.golang.org/grpc"

	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/xds"
	"github.com/cplab/cplab/internal/model/why"
	"github.com/cplab/cplab/internal/xds/envoyfile"
)

// ownServer is a control plane that someone has written with the library, outside the lab.
type ownServer struct {
	*lab
	snapshots cache.SnapshotCache
	rpc       *grpc.Server
}

func (s *ownServer) serve(address string) string {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		s.t.Fatal(err)
	}
	rpc := grpc.NewServer()
	discovery.RegisterAggregatedDiscoveryServiceServer(rpc, server.NewServer(s.t.Context(), s.snapshots, nil))
	go func() { _ = rpc.Serve(listener) }()
	s.t.Cleanup(rpc.Stop)
	s.rpc = rpc
	return listener.Addr().String()
}

func (s *ownServer) publish(version string, names ...string) {
	s.t.Helper()
	resources := map[string][]types.Resource{}
	for _, name := range names {
		file, err := envoyfile.Read(name, s.files.Lesson[name].Data, func(variable string) (string, error) {
			_, port, err := net.SplitHostPort(s.State().Backends[strings.TrimSuffix(variable, ".port")])
			return port, err
		})
		if err != nil {
			s.t.Fatal(err)
		}
		for _, entry := range file.Entries {
			resources[entry.TypeURL] = append(resources[entry.TypeURL], entry.Message)
		}
	}
	snapshot, err := cache.NewSnapshot(version, resources)
	if err == nil {
		err = s.snapshots.SetSnapshot(s.t.Context(), "a", snapshot)
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// explains asks why until it gives a cause, since no barrier follows a change on the server.
func (s *ownServer) explains(cause string) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), engine.Patience)
	defer cancel()
	for s.do("why"); !slices.Equal(causes(s.State(), "a"), []string{cause}); s.do("why") {
		if ctx.Err() != nil {
			s.t.Fatalf("causes are %v, want %s", causes(s.State(), "a"), cause)
		}
	}
}

func TestWhyOfSomeoneElsesServer(t *testing.T) {
	clients := []string{"--subscriber"}
	if *withEnvoy {
		clients = append(clients, "--envoy")
	}
	for _, client := range clients {
		t.Run(client, func(t *testing.T) {
			t.Parallel()
			s := &ownServer{lab: &lab{t: t}, snapshots: cache.NewSnapshotCache(false, cache.IDHash{}, nil)}
			address := s.serve("127.0.0.1:0")
			s.lab = startWith(t, xds.Options{Upstream: address})
			s.do("! "+proxyBlue, "client start a "+client)
			s.explains("unanswered")

			s.publish("1", "shop-envoy.yaml", "blue.yaml")
			s.explains(why.InSync)
			s.publish("1", "shop-envoy.yaml", "green.yaml")
			s.explains("same-version")
			s.publish("2", "shop-envoy.yaml", "green.yaml", "to-canary")
			s.explains("missing-cluster")
			s.publish("3", "shop-envoy.yaml", "green.yaml", "two-busy")
			s.explains("nack-loop")

			s.do("xds hold a responses")
			s.publish("4", "shop-envoy.yaml", "blue.yaml")
			s.explains("held")
			s.do("xds release a")
			s.explains(why.InSync)

			s.snapshots.ClearSnapshot("a") // which drops its watches
			s.publish("5", "shop-envoy.yaml", "green.yaml")
			s.explains("not-sent")
			s.do("client reconnect a")
			s.explains(why.InSync)

			s.rpc.Stop()
			s.explains("unreachable")
			s.do("backend start pink") // the lab still settles
			s.serve(address)
			s.explains(why.InSync)
		})
	}
}
