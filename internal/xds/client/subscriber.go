package client

import (
	"context"
	"maps"
	"slices"
	"sync"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/cplab/cplab/internal/xds/resource"
)

// Subscriber asks, validates and ACKs as the xDS protocol describes for Envoy:
// every Cluster and Listener by wildcard, and by name whatever those refer to.
// It is the lab's own, and carries no traffic.
type Subscriber struct {
	node  *core.Node
	delta bool
	stop  context.CancelFunc
	done  chan struct{}

	// fixed has its own lock, since the gate reads it while a send may be blocked.
	fixedMu sync.Mutex
	fixed   map[string][]string

	mu       sync.Mutex
	stream   protocol
	asked    map[string][]string // on this stream, by type
	held     resource.Set
	accepted accepted
}

var (
	wildcardTypes = []string{resource.CDS, resource.LDS}
	namedTypes    = []string{resource.EDS, resource.RDS, resource.SDS}
	// Types lists what a subscriber can ask for, in the order that it first does.
	Types = slices.Concat(wildcardTypes, namedTypes)
)

// StartSubscriber starts a subscriber, which reconnects until it is closed.
func StartSubscriber(options Options) (*Subscriber, error) {
	transport := insecure.NewCredentials()
	if options.TLS != nil {
		transport = credentials.NewTLS(options.TLS)
	}
	channel, err := grpc.NewClient("passthrough:///"+options.Address, grpc.WithContextDialer(dialLoopback), grpc.WithTransportCredentials(transport))
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Subscriber{
		node: options.node(), delta: options.Delta, stop: stop, done: make(chan struct{}),
		fixed: map[string][]string{}, held: resource.Set{}, accepted: accepted{types: map[string]string{}, resources: map[resource.Ref]string{}},
	}
	for typ, names := range options.Names {
		s.fix(typ, names)
	}
	go func() {
		defer close(s.done)
		defer channel.Close()
		for ctx.Err() == nil {
			// Whatever ended the stream is on the timeline. The gate holds the next
			// one until it can be served, so this does not spin.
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
func (s *Subscriber) Wants(held resource.Set) []resource.Ref {
	var wanted []resource.Ref
	for _, typ := range wildcardTypes {
		wanted = append(wanted, resource.Ref{Type: typ})
	}
	for _, typ := range Types {
		for _, name := range s.names(held, typ) {
			wanted = append(wanted, resource.Ref{Type: typ, Name: name})
		}
	}
	return wanted
}

// Subscribe sends a request for these names of one type, and keeps to them. With
// no names, it goes back to following references.
func (s *Subscriber) Subscribe(typ string, names []string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fix(typ, names)
	return s.ask(typ, nil)
}

func (s *Subscriber) fix(typ string, names []string) {
	s.fixedMu.Lock()
	defer s.fixedMu.Unlock()
	s.fixed[typ] = slices.Compact(slices.Sorted(slices.Values(names)))
}

// names lists, sorted, what to ask for of one type while holding held.
func (s *Subscriber) names(held resource.Set, typ string) []string {
	s.fixedMu.Lock()
	defer s.fixedMu.Unlock()
	if len(s.fixed[typ]) > 0 || slices.Contains(wildcardTypes, typ) {
		return s.fixed[typ]
	}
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

func (s *Subscriber) run(ctx context.Context, service discovery.AggregatedDiscoveryServiceClient) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := openProtocol(ctx, service, s.delta, s.node, s.accepted)
	if err != nil {
		return err
	}
	for err = s.begin(stream); err == nil; {
		var next update
		if next, err = stream.receive(); err == nil {
			err = s.handle(next)
		}
	}
	return err
}

func (s *Subscriber) begin(stream protocol) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stream, s.asked = stream, map[string][]string{}
	for _, typ := range wildcardTypes {
		if err := s.ask(typ, nil); err != nil {
			return err
		}
	}
	return s.followReferences()
}

func (s *Subscriber) handle(u update) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	resources, rejection := validate(u, s.held)
	if rejection != nil {
		return s.ask(u.typ, &reply{u.nonce, rejection})
	}
	s.accepted.types[u.typ] = u.version
	if !s.delta && resource.FullState(u.typ) {
		delete(s.held, u.typ)
	}
	for _, name := range u.removed {
		s.drop(u.typ, name)
	}
	for _, r := range resources {
		s.held.Add(r)
		s.accepted.resources[resource.Ref{Type: u.typ, Name: r.Name}] = u.versions[r.Name]
	}
	// Like Envoy, it asks for a Cluster's endpoints before it ACKs the Cluster.
	if err := s.followReferences(); err != nil {
		return err
	}
	return s.ask(u.typ, &reply{nonce: u.nonce})
}

func (s *Subscriber) drop(typ, name string) {
	delete(s.held[typ], name)
	delete(s.accepted.resources, resource.Ref{Type: typ, Name: name})
}

func (s *Subscriber) followReferences() error {
	for _, typ := range namedTypes {
		if !slices.Equal(s.names(s.held, typ), s.asked[typ]) {
			if err := s.ask(typ, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// ask sends one request, and forgets the resources that it no longer names.
func (s *Subscriber) ask(typ string, r *reply) error {
	names := s.names(s.held, typ)
	if len(names) == 0 && slices.Contains(wildcardTypes, typ) && len(s.asked[typ]) > 0 {
		names = []string{"*"} // once names have been given, an empty list means none
	}
	if everything := slices.Contains(names, "*") || len(names) == 0 && slices.Contains(wildcardTypes, typ); !everything {
		for _, name := range slices.Collect(maps.Keys(s.held[typ])) {
			if _, named := slices.BinarySearch(names, name); !named {
				s.drop(typ, name)
			}
		}
	}
	s.asked[typ] = names
	return s.stream.send(typ, names, r)
}
