package gate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/internal/textfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

const (
	// resendPause slows a NACK loop, which would otherwise run thousands of
	// rounds a second and leave no time to look at it.
	resendPause = 200 * time.Millisecond
	// largestDetail bounds the memory that the timeline holds on to.
	largestDetail = 64 << 10
)

// stream is what has passed between one client and the control plane.
type stream struct {
	id          int64
	name, node  string
	defaultType string // on a stream that is not ADS, requests need not name theirs
	types       map[string]*subscription
	requests    int
	responses   int
}

type subscription struct {
	names     []string
	sent      string
	acked     string
	rejection string
	rejected  int // NACKs in a row of the version last sent
	askedWith string
	sentSeq   int64
	responses int
	bytes     int

	unanswered map[string]delivery // by nonce
	holds      map[string]*resource.Resource
}

// delivery is a response that the client has yet to ACK or NACK.
type delivery struct {
	seq       int64
	version   string
	resources []*resource.Resource
}

var serviceTypes = map[string]string{
	"StreamListeners": resource.LDS, "StreamRoutes": resource.RDS, "StreamClusters": resource.CDS,
	"StreamEndpoints": resource.EDS, "StreamSecrets": resource.SDS,
}

func (g *Gate) open(node *core.Node, method string) *stream {
	s := &stream{
		name: textfile.Printable(node.GetId()), node: node.GetId(), types: map[string]*subscription{},
		defaultType: serviceTypes[method[strings.LastIndex(method, "/")+1:]],
	}
	if name := node.GetMetadata().GetFields()[ClientField].GetStringValue(); name != "" {
		s.name = textfile.Printable(name)
	}
	g.store.Record(func(emit state.Emit) {
		g.lastID++
		s.id = g.lastID
		g.streams = append(g.streams, s)
		emit(state.Event{Source: state.SourceXDS, Kind: "open", Actor: s.name, Summary: fmt.Sprintf("stream opened by node %q", s.node)}, nil)
	})
	return s
}

// request records a subscription, an ACK or a NACK. previous is the same
// client's last stream, if it had one.
func (s *stream) request(request *discovery.DiscoveryRequest, previous *stream, emit state.Emit) {
	s.requests++
	typ := s.defaultType
	if request.GetTypeUrl() != "" {
		typ = resource.ShortName(request.GetTypeUrl())
	}
	sub := s.types[typ]
	if sub == nil {
		sub = &subscription{acked: request.GetVersionInfo(), unanswered: map[string]delivery{}, holds: map[string]*resource.Resource{}}
		s.types[typ] = sub
		// A client that reconnects with its old version still has the old content.
		if previous != nil && previous.types[typ] != nil && sub.acked != "" && sub.acked == previous.types[typ].acked {
			maps.Copy(sub.holds, previous.types[typ].holds)
		}
	}
	sub.subscribe(request.GetResourceNames())

	event := state.Event{
		Source: state.SourceXDS, Kind: "request", Actor: s.name, Type: typ,
		Version: request.GetVersionInfo(), Nonce: request.GetResponseNonce(), Names: sub.names,
	}
	switch answered, isReply := sub.take(request.GetResponseNonce()); {
	case isReply && request.GetErrorDetail() != nil:
		sub.rejection = request.GetErrorDetail().GetMessage()
		sub.rejected++
		event.Kind, event.Failed, event.Version = "nack", true, answered.version
		event.Summary = fmt.Sprintf("-> NACK %s %q: %s", typ, answered.version, sub.rejection)
	case isReply:
		sub.accept(typ, answered)
		event.Kind = "ack"
		event.Summary = fmt.Sprintf("-> ACK %s %q", typ, answered.version)
	default:
		event.Summary = fmt.Sprintf("-> subscribe %s %s, has %q", typ, nameList(sub.names, "*"), event.Version)
	}
	emit(event, detailOf(request))
}

func (sub *subscription) subscribe(names []string) {
	sub.names = slices.Sorted(slices.Values(names))
	maps.DeleteFunc(sub.holds, func(name string, _ *resource.Resource) bool { return !sub.wants(name) })
}

func (sub *subscription) wants(name string) bool {
	_, named := slices.BinarySearch(sub.names, name)
	return named || len(sub.names) == 0
}

// take returns the response that nonce replies to. A reply also settles every
// earlier response, since a client may answer only the newest.
func (sub *subscription) take(nonce string) (delivery, bool) {
	answered, ok := sub.unanswered[nonce]
	maps.DeleteFunc(sub.unanswered, func(_ string, d delivery) bool { return d.seq <= answered.seq })
	return answered, ok
}

func (sub *subscription) accept(typ string, accepted delivery) {
	sub.acked, sub.rejection, sub.rejected = accepted.version, "", 0
	if absenceDeletes(typ) {
		clear(sub.holds)
	}
	for _, r := range accepted.resources {
		if sub.wants(r.Name) {
			sub.holds[r.Name] = r
		}
	}
}

// absenceDeletes reports whether a client drops a resource that a response leaves out.
func absenceDeletes(typ string) bool { return typ == resource.LDS || typ == resource.CDS }

func decodeResponse(response *discovery.DiscoveryResponse) []*resource.Resource {
	var resources []*resource.Resource
	for _, packed := range response.GetResources() {
		resources = append(resources, resource.Decode(packed.GetTypeUrl(), packed.GetValue()))
	}
	slices.SortFunc(resources, func(a, b *resource.Resource) int { return strings.Compare(a.Name, b.Name) })
	return resources
}

func (s *stream) response(response *discovery.DiscoveryResponse, resources []*resource.Resource, emit state.Emit) {
	s.responses++
	typ, version := resource.ShortName(response.GetTypeUrl()), response.GetVersionInfo()
	var names []string
	for _, r := range resources {
		names = append(names, r.Name)
	}
	seq := emit(state.Event{
		Source: state.SourceXDS, Kind: "response", Actor: s.name, Type: typ,
		Version: version, Nonce: response.GetNonce(), Names: names[:min(len(names), state.SampleSize)],
		Summary: fmt.Sprintf("<- %s %q %s", typ, version, nameList(names, "[]")),
	}, detailOf(response))

	sub := s.types[typ]
	if sub == nil {
		return
	}
	if version != sub.sent {
		sub.rejected = 0
	}
	sub.askedWith, sub.sent, sub.sentSeq = sub.acked, version, seq
	sub.responses++
	sub.bytes += proto.Size(response)
	sub.unanswered[response.GetNonce()] = delivery{seq: seq, version: version, resources: resources}
}

// looping reports whether the client keeps rejecting a version that keeps being resent.
func (sub *subscription) looping() bool { return sub.rejected >= 2 }

func (g *Gate) paceRejected(ctx context.Context, s *stream, response *discovery.DiscoveryResponse) error {
	resent := false
	g.store.Locked(func() {
		sub := s.types[resource.ShortName(response.GetTypeUrl())]
		resent = sub != nil && sub.looping() && sub.sent == response.GetVersionInfo()
	})
	if !resent {
		return nil
	}
	select {
	case <-time.After(resendPause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func nameList(names []string, none string) string {
	const shown = 4
	switch {
	case len(names) == 0:
		return none
	case len(names) > shown:
		return fmt.Sprintf("[%s +%d]", strings.Join(names[:shown], " "), len(names)-shown)
	}
	return "[" + strings.Join(names, " ") + "]"
}

func detailOf(message proto.Message) state.Detail {
	if size := proto.Size(message); size > largestDetail {
		return func() string { return fmt.Sprintf("# %d bytes, too large to keep", size) }
	}
	return func() string { return resource.Format(message) }
}
