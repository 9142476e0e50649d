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

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/gate"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/internal/xds/warming"
)

// Subscriber asks, validates, warms and replies as Envoy does: every Cluster and Listener by
// wildcard, and by name whatever those refer to. It carries no traffic, and has no timers.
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
	warming  warming.Tracker
	withheld *reply // to CDS, on this stream
}

var (
	wildcardTypes = []string{resource.CDS, resource.LDS}
	namedTypes    = []string{resource.EDS, resource.RDS, resource.SDS, "ECDS"}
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
		node: options.fencedNode(), delta: options.Delta, stop: stop, done: make(chan struct{}),
		fixed: map[string][]string{}, held: resource.Set{}, accepted: accepted{types: map[string]string{}, resources: map[resource.Ref]string{}},
	}
	s.node.UserAgentName = gate.SubscriberAgent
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
func (*Subscriber) Kind() string { return state.ClientSubscriber }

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

// Asks reports whether it would subscribe to a resource that another one names.
func (s *Subscriber) Asks(ref resource.Ref) bool {
	s.fixedMu.Lock()
	defer s.fixedMu.Unlock()
	return len(s.fixed[ref.Type]) == 0 || slices.Contains(s.fixed[ref.Type], ref.Name)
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

// names lists, sorted, what to ask for of one type while holding held, and the older resources
// that serve while those warm.
func (s *Subscriber) names(held resource.Set, typ string, warmingUp ...*warming.Entry) []string {
	s.fixedMu.Lock()
	defer s.fixedMu.Unlock()
	if len(s.fixed[typ]) > 0 || slices.Contains(wildcardTypes, typ) {
		return s.fixed[typ]
	}
	var names []string
	follow := func(r *resource.Resource) {
		for _, ref := range r.Refs {
			if ref.Type == typ {
				names = append(names, ref.Name)
			}
		}
	}
	for _, from := range wildcardTypes {
		for _, r := range held[from] {
			follow(r)
		}
	}
	for _, entry := range warmingUp {
		if entry.Previous != nil {
			follow(entry.Previous)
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
	s.stream, s.asked, s.withheld = stream, map[string][]string{}, nil
	for _, typ := range wildcardTypes {
		if typ == resource.CDS && s.warming.Withholds() {
			continue
		}
		if err := s.ask(typ, nil); err != nil {
			return err
		}
	}
	return s.followReferences()
}

func (s *Subscriber) handle(u update) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if u.typ == gate.FenceType {
		return s.stream.send(u.typ, []string{gate.Fence}, &reply{nonce: u.nonce})
	}
	v := validate(u, s.held)
	if v.rejection == nil {
		s.accepted.types[u.typ] = u.version
	}
	asksAgain := false
	if v.rejection == nil || len(v.refused) > 0 {
		asksAgain = s.apply(u, v)
	} else {
		s.warming.Reject(u.typ, func(string) bool { return true }) // it has not seen this update
	}
	if asksAgain && !s.delta {
		delete(s.asked, resource.EDS)
	}
	answer := &reply{u.nonce, v.rejection}
	if u.typ == resource.CDS {
		s.withheld = answer
		return s.proceed()
	}
	if err := s.proceed(); err != nil {
		return err
	}
	return s.ask(u.typ, answer)
}

// apply takes in what is valid of an update, and its removals.
func (s *Subscriber) apply(u update, v verdict) (asksAgain bool) {
	removed := u.removed
	if !s.delta && resource.FullState(u.typ) {
		listed := slices.Clone(v.refused)
		for _, r := range v.valid {
			listed = append(listed, r.Name)
		}
		slices.Sort(listed)
		removed = without(slices.Collect(maps.Keys(s.held[u.typ])), listed)
	}
	asksAgain = s.warming.Receive(warming.Update{Type: u.typ, Resources: v.valid, Removed: removed}, warming.Client{
		Holds: func(ref resource.Ref) *resource.Resource { return s.held[ref.Type][ref.Name] }, Asks: s.Asks,
	})
	for _, name := range removed {
		s.drop(u.typ, name)
	}
	for _, r := range v.valid {
		if !warming.Ignored(r) {
			s.held.Add(r)
		}
		if v.rejection == nil {
			s.accepted.resources[resource.Ref{Type: u.typ, Name: r.Name}] = u.versions[r.Name]
		}
	}
	return asksAgain
}

// proceed asks for what its resources now name, and replies to CDS once no Cluster is warming.
func (s *Subscriber) proceed() error {
	if err := s.followReferences(); err != nil {
		return err
	}
	if _, asked := s.asked[resource.CDS]; s.warming.Withholds() || asked && s.withheld == nil {
		return nil
	}
	answer := s.withheld
	s.withheld = nil
	return s.ask(resource.CDS, answer)
}

// TimeOut does what initial_fetch_timeout would: whatever is warming is used as it is.
func (s *Subscriber) TimeOut() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.warming.TimeOut(func(*warming.Entry) bool { return true })
	if s.stream != nil {
		_ = s.proceed() // if the stream has ended, the next one begins with this
	}
}

func (s *Subscriber) drop(typ, name string) {
	delete(s.held[typ], name)
	delete(s.accepted.resources, resource.Ref{Type: typ, Name: name})
}

func (s *Subscriber) followReferences() error {
	for _, typ := range namedTypes {
		if !slices.Equal(s.names(s.held, typ, s.warming.Entries()...), s.asked[typ]) {
			if err := s.ask(typ, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// ask sends one request, and forgets the resources that it no longer names.
func (s *Subscriber) ask(typ string, r *reply) error {
	names := s.names(s.held, typ, s.warming.Entries()...)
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
