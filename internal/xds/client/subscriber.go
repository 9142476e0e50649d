package client

import (
	"context"
	"fmt"
	"slices"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/cplab/cplab/internal/xds/resource"
)

// Subscriber asks, validates and ACKs as the xDS protocol describes for Envoy:
// every Cluster and Listener by wildcard, and by name whatever those refer to.
// It is the lab's own, and carries no traffic.
type Subscriber struct {
	node   *core.Node
	stop   context.CancelFunc
	done   chan struct{}
	stream discovery.AggregatedDiscoveryService_StreamAggregatedResourcesClient

	held     resource.Set
	versions map[string]string // the last accepted, by type; these outlive a stream
	nonces   map[string]string
	names    map[string][]string
}

var (
	wildcardTypes = []string{resource.CDS, resource.LDS}
	namedTypes    = []string{resource.EDS, resource.RDS, resource.SDS}
)

// StartSubscriber starts a subscriber, which reconnects until it is closed.
func StartSubscriber(options Options) (*Subscriber, error) {
	channel, err := grpc.NewClient("passthrough:///"+options.Address,
		grpc.WithContextDialer(dialLoopback), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Subscriber{
		node: options.node(),
		stop: stop, done: make(chan struct{}), held: resource.Set{}, versions: map[string]string{},
	}
	go func() {
		defer close(s.done)
		defer channel.Close()
		for ctx.Err() == nil {
			// Whatever ended the stream is on the timeline. The gate holds the next
			// one until there is a control plane, so this does not spin.
			_ = s.run(ctx, discovery.NewAggregatedDiscoveryServiceClient(channel))
		}
	}()
	return s, nil
}

// Close implements Client.
func (s *Subscriber) Close() {
	s.stop()
	<-s.done
}

// Kind implements gate.Client.
func (*Subscriber) Kind() string { return "subscriber" }

// Wants implements gate.Client.
func (*Subscriber) Wants(held resource.Set) []resource.Ref {
	var wanted []resource.Ref
	for _, typ := range wildcardTypes {
		wanted = append(wanted, resource.Ref{Type: typ})
	}
	for _, typ := range namedTypes {
		for _, name := range referenced(held, typ) {
			wanted = append(wanted, resource.Ref{Type: typ, Name: name})
		}
	}
	return wanted
}

func (s *Subscriber) run(ctx context.Context, service discovery.AggregatedDiscoveryServiceClient) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if s.stream, err = service.StreamAggregatedResources(ctx, grpc.WaitForReady(true), grpc.MaxCallRecvMsgSize(256<<20)); err != nil {
		return err
	}
	s.nonces, s.names = map[string]string{}, map[string][]string{}
	for _, typ := range wildcardTypes {
		if err := s.send(typ, nil); err != nil {
			return err
		}
	}
	for err = s.followReferences(); err == nil; {
		var response *discovery.DiscoveryResponse
		if response, err = s.stream.Recv(); err == nil {
			err = s.handle(response)
		}
	}
	return err
}

func (s *Subscriber) handle(response *discovery.DiscoveryResponse) error {
	typ := resource.ShortName(response.GetTypeUrl())
	s.nonces[typ] = response.GetNonce()
	resources, rejection := validate(response)
	if rejection != nil {
		return s.send(typ, rejection)
	}
	s.versions[typ] = response.GetVersionInfo()
	if slices.Contains(wildcardTypes, typ) {
		delete(s.held, typ)
	}
	for _, r := range resources {
		s.held.Add(r)
	}
	// Like Envoy, it asks for a Cluster's endpoints before it ACKs the Cluster.
	if err := s.followReferences(); err != nil {
		return err
	}
	return s.send(typ, nil)
}

func validate(response *discovery.DiscoveryResponse) ([]*resource.Resource, error) {
	var resources []*resource.Resource
	for _, packed := range response.GetResources() {
		r := resource.Decode(packed.GetTypeUrl(), packed.GetValue())
		if r.Message == nil || packed.GetTypeUrl() != response.GetTypeUrl() {
			return nil, fmt.Errorf("a resource is not a valid %s", response.GetTypeUrl())
		}
		if message, ok := r.Message.(interface{ ValidateAll() error }); ok {
			if err := message.ValidateAll(); err != nil {
				return nil, fmt.Errorf("%s: %w", r.Name, err)
			}
		}
		resources = append(resources, r)
	}
	return resources, nil
}

func (s *Subscriber) followReferences() error {
	for _, typ := range namedTypes {
		if names := referenced(s.held, typ); !slices.Equal(names, s.names[typ]) {
			s.names[typ] = names
			if err := s.send(typ, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// referenced lists the names of one type that the Listeners and Clusters in held refer to.
func referenced(held resource.Set, typ string) []string {
	var names []string
	for _, from := range wildcardTypes {
		for _, r := range held[from] {
			for _, ref := range r.Refs {
				if ref.Type == typ {
					names = append(names, ref.Name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// send makes the one kind of request that there is. It is an ACK or a NACK by
// virtue of its nonce, and a subscription by virtue of its names.
func (s *Subscriber) send(typ string, rejection error) error {
	request := &discovery.DiscoveryRequest{
		Node: s.node, TypeUrl: resource.TypeURL(typ), ResourceNames: s.names[typ],
		VersionInfo: s.versions[typ], ResponseNonce: s.nonces[typ],
	}
	if rejection != nil {
		request.ErrorDetail = status.New(codes.InvalidArgument, rejection.Error()).Proto()
	}
	return s.stream.Send(request)
}
