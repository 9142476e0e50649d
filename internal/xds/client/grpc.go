package client

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/grpclog"
	"google.golang.org/grpc/xds"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/cplab/cplab/internal/base/liblog"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

func init() {
	// Only errors are kept, since broken configuration is the point here.
	grpclog.SetLoggerV2(grpclog.NewLoggerV2(io.Discard, io.Discard, liblog.Writer))
}

// GRPC is grpc-go's xDS client, on a channel to xds:///TARGET.
type GRPC struct {
	target  string
	channel *grpc.ClientConn
}

const bootstrap = `{
	"xds_servers": [{"server_uri": %s, "channel_creds": [{"type": "insecure"}], "server_features": ["xds_v3"]}],
	"node": %s
}`

// StartGRPC starts a client that asks for the Listener named target.
func StartGRPC(options Options, target string) (*GRPC, error) {
	node, err := protojson.Marshal(options.node())
	if err != nil {
		return nil, fmt.Errorf("encode the node: %w", err)
	}
	// Despite its name, this is the one way to have several node ids in a process.
	resolver, err := xds.NewXDSResolverWithConfigForTesting(fmt.Appendf(nil, bootstrap,
		quote("passthrough:///"+options.Address), node))
	if err != nil {
		return nil, fmt.Errorf("bootstrap the xDS client: %w", err)
	}
	channel, err := grpc.NewClient("xds:///"+target, grpc.WithResolvers(resolver), grpc.WithIdleTimeout(0),
		grpc.WithContextDialer(dialLoopback), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return nil, fmt.Errorf("dial xds:///%s: %w", target, err)
	}
	channel.Connect()
	return &GRPC{target: target, channel: channel}, nil
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}

// Request implements Caller.
func (c *GRPC) Request(ctx context.Context, path string) (string, error) {
	reply := &wrapperspb.StringValue{}
	err := c.channel.Invoke(ctx, path, &emptypb.Empty{}, reply)
	return reply.GetValue(), err
}

// Close implements Client.
func (c *GRPC) Close() { _ = c.channel.Close() }

// Kind implements gate.Client.
func (*GRPC) Kind() string { return state.ClientGRPC }

// Wants implements gate.Client. grpc-go ACKs a resource first and subscribes to
// what it names afterwards, so an ACK alone does not show that it is done.
func (c *GRPC) Wants(held resource.Set) []resource.Ref {
	wanted := []resource.Ref{{Type: resource.LDS, Name: c.target}}
	manager := resource.APIListener(message[*listenerv3.Listener](held[resource.LDS][c.target]))
	routes := manager.GetRouteConfig()
	if name := manager.GetRds().GetRouteConfigName(); name != "" {
		wanted = append(wanted, resource.Ref{Type: resource.RDS, Name: name})
		routes = message[*routev3.RouteConfiguration](held[resource.RDS][name])
	}
	for _, route := range bestHost(routes, c.target).GetRoutes() {
		if len(route.GetMatch().GetQueryParameters()) > 0 {
			continue // gRPC has no query, and drops such a route
		}
		for _, name := range clustersInUse(route) {
			wanted = append(wanted, resource.Ref{Type: resource.CDS, Name: name})
			if cluster := held[resource.CDS][name]; cluster != nil {
				for _, ref := range cluster.Refs {
					if ref.Type == resource.EDS {
						wanted = append(wanted, ref)
					}
				}
			}
		}
	}
	return wanted
}

// clustersInUse leaves out those of weight 0, which grpc-go never asks for.
func clustersInUse(route *routev3.Route) []string {
	split := route.GetRoute().GetWeightedClusters()
	if split == nil {
		return resource.RouteClusters(route)
	}
	var names []string
	for _, weighted := range split.GetClusters() {
		if weighted.GetWeight().GetValue() > 0 {
			names = append(names, weighted.GetName())
		}
	}
	return names
}

func message[M any](r *resource.Resource) (m M) {
	if r != nil {
		m, _ = r.Message.(M)
	}
	return m
}

// bestHost prefers an exact domain to *suffix, that to prefix*, and that to *;
// among equals it prefers the longest.
func bestHost(routes *routev3.RouteConfiguration, target string) (best *routev3.VirtualHost) {
	const step = 1 << 16
	bestRank := 0
	for _, host := range routes.GetVirtualHosts() {
		for _, domain := range host.GetDomains() {
			rank := 0
			switch {
			case domain == target:
				rank = 4 * step
			case domain == "*":
				rank = step
			case strings.HasPrefix(domain, "*") && strings.HasSuffix(target, domain[1:]):
				rank = 3*step + len(domain)
			case strings.HasSuffix(domain, "*") && strings.HasPrefix(target, domain[:len(domain)-1]):
				rank = 2*step + len(domain)
			}
			if rank > bestRank {
				best, bestRank = host, rank
			}
		}
	}
	return best
}
