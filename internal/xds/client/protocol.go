package client

import (
	"context"
	"slices"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	rpcstatus "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/internal/xds/gate"
	"github.com/cplab/cplab/internal/xds/resource"
)

// protocol is one ADS stream, state of the world or Delta.
type protocol interface {
	// send asks for names, which are sorted. With a reply it is an ACK or a NACK too.
	send(typ string, names []string, r *reply) error
	receive() (update, error)
}

// accepted is the versions that a subscriber has, which outlive a stream.
type accepted struct {
	types     map[string]string
	resources map[resource.Ref]string // for Delta
}

type update struct {
	typ, version, nonce string
	resources           []*anypb.Any
	versions            map[string]string // by name, for Delta
	removed             []string
}

type reply struct {
	nonce     string
	rejection error
}

func (r *reply) errorDetail() *rpcstatus.Status {
	if r == nil || r.rejection == nil {
		return nil
	}
	return status.New(codes.InvalidArgument, r.rejection.Error()).Proto()
}

func openProtocol(ctx context.Context, service discovery.AggregatedDiscoveryServiceClient, delta bool, node *core.Node, has accepted) (protocol, error) {
	options := []grpc.CallOption{grpc.WaitForReady(true), grpc.MaxCallRecvMsgSize(gate.MaxResponse)}
	if delta {
		stream, err := service.DeltaAggregatedResources(ctx, options...)
		return &deltaStream{stream: stream, node: node, has: has, names: map[string][]string{}}, err
	}
	stream, err := service.StreamAggregatedResources(ctx, options...)
	return &sotwStream{stream: stream, node: node, has: has, nonces: map[string]string{}}, err
}

type sotwStream struct {
	stream discovery.AggregatedDiscoveryService_StreamAggregatedResourcesClient
	node   *core.Node
	has    accepted
	nonces map[string]string
}

// send repeats the whole subscription, the last version accepted and the last nonce seen.
func (s *sotwStream) send(typ string, names []string, r *reply) error {
	if r != nil {
		s.nonces[typ] = r.nonce
	}
	return s.stream.Send(&discovery.DiscoveryRequest{
		Node: s.node, TypeUrl: resource.TypeURL(typ), ResourceNames: names,
		VersionInfo: s.has.types[typ], ResponseNonce: s.nonces[typ], ErrorDetail: r.errorDetail(),
	})
}

func (s *sotwStream) receive() (update, error) {
	response, err := s.stream.Recv()
	return update{
		typ: resource.ShortName(response.GetTypeUrl()), version: response.GetVersionInfo(),
		nonce: response.GetNonce(), resources: response.GetResources(),
	}, err
}

type deltaStream struct {
	stream discovery.AggregatedDiscoveryService_DeltaAggregatedResourcesClient
	node   *core.Node
	has    accepted
	names  map[string][]string
}

// send says only what has changed. A type's first request lists what the client has.
func (s *deltaStream) send(typ string, names []string, r *reply) error {
	before, askedBefore := s.names[typ]
	s.names[typ] = names
	request := &discovery.DeltaDiscoveryRequest{
		Node: s.node, TypeUrl: resource.TypeURL(typ), ErrorDetail: r.errorDetail(),
		ResourceNamesSubscribe: without(names, before), ResourceNamesUnsubscribe: without(before, names),
	}
	if askedBefore && len(before) == 0 && len(names) > 0 && resource.FullState(typ) && !slices.Contains(names, "*") {
		request.ResourceNamesUnsubscribe = []string{"*"}
	}
	if r != nil {
		request.ResponseNonce = r.nonce
	}
	if !askedBefore {
		request.InitialResourceVersions = map[string]string{}
		for ref, version := range s.has.resources {
			if ref.Type == typ {
				request.InitialResourceVersions[ref.Name] = version
			}
		}
	}
	return s.stream.Send(request)
}

func (s *deltaStream) receive() (update, error) {
	response, err := s.stream.Recv()
	u := update{
		typ: resource.ShortName(response.GetTypeUrl()), version: response.GetSystemVersionInfo(),
		nonce: response.GetNonce(), removed: response.GetRemovedResources(), versions: map[string]string{},
	}
	for _, r := range response.GetResources() {
		u.resources, u.versions[r.GetName()] = append(u.resources, r.GetResource()), r.GetVersion()
	}
	return u, err
}

func without(names, sorted []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return found
	})
}
