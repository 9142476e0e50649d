package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/envoy"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/internal/xds/warming"
)

// stream is what has passed between one client and the control plane.
type stream struct {
	id          int64
	method      string
	claim       *core.Node
	name, node  string
	cluster     string
	metadata    map[string]string
	identity    string
	agent       string
	ownEnvoy    bool // it is an Envoy that the lab runs
	delta       bool
	defaultType string
	upstream    *grpc.ClientConn
	end         context.CancelCauseFunc
	previous    subscriptions // the same client's, on earlier streams
	types       subscriptions
	warming     *warming.Tracker
	fences      fences
	queues      [2][]message // by Direction
	// wake tells a direction's forwarder to look at its queue. Waking every forwarder
	// on every change of the store would cost the square of the number of streams.
	wake [2]chan struct{}
}

func (s *stream) introduce(node *core.Node) {
	s.claim = node
	s.node, s.cluster, s.metadata = node.GetId(), node.GetCluster(), map[string]string{}
	for field, value := range node.GetMetadata().GetFields() {
		if text := value.GetStringValue(); text != "" {
			s.metadata[state.Clip(field)] = state.Clip(text)
		}
	}
	s.name = textfile.Printable(cmp.Or(s.metadata[ClientField], s.node))
	delete(s.metadata, ClientField)
	s.agent, s.warming = state.Clip(node.GetUserAgentName()), &warming.Tracker{}
	s.ownEnvoy = s.agent == EnvoyAgent && node.GetMetadata().GetFields()[Fence].GetBoolValue()
	s.fences.wanted = s.aggregated() && node.GetMetadata().GetFields()[Fence].GetBoolValue()
}

func (s *stream) disconnection(reason, detail string) state.Disconnection {
	return state.Disconnection{Node: s.node, Metadata: s.metadata, Identity: s.identity, Reason: reason, Detail: detail}
}

func (s *stream) subscription(typ string) *subscription {
	if s.types[typ] == nil {
		s.types[typ] = &subscription{holds: byName{}}
	}
	return s.types[typ]
}

// arrive takes in what a subscription, an ACK or a NACK says about the client.
// What it tells the control plane is recorded only when it passes.
func (s *stream) arrive(r *request) message {
	sub := s.subscription(r.typ)
	if sub.arrived++; sub.arrived == 1 {
		sub.resume(r, s.previous)
		if r.typ == resource.LDS && s.agent == EnvoyAgent && !s.ownEnvoy {
			// An Envoy that is starting asks for Listeners once its Clusters are warm, or have timed out.
			s.warming.TimeOut(func(entry *warming.Entry) bool { return !entry.Withholds })
		}
	}
	renamed := sub.subscribe(r, s.delta)

	event := state.Event{
		Source: state.SourceXDS, Kind: "request", Actor: s.name, Type: r.typ,
		Version: r.version, Nonce: r.nonce, Names: sample(sub.names),
	}
	answered := sub.take(r.nonce)
	if r.typ == resource.CDS && answered != nil && answered == sub.last && sub.beforeWithheld != nil {
		// A reply that was kept back has come, so the wait is over, if only by a timeout.
		s.warming.TimeOut(func(entry *warming.Entry) bool { return entry.Withholds })
	}
	switch {
	case answered != nil && r.rejection != nil:
		sub.reject(s, answered, r.rejection.GetMessage())
		event.Kind, event.Failed, event.Version = "nack", true, answered.version
		event.Message = i18n.Verbatim(fmt.Sprintf("-> NACK %s %q: %s", r.typ, answered.version, oneLine(r.rejection.GetMessage())))
	case answered != nil:
		sub.accept(s, answered)
		event.Kind, event.Version = "ack", answered.version
		event.Message = i18n.Verbatim(fmt.Sprintf("-> ACK %s %q", r.typ, answered.version))
	case sub.wildcard:
		event.Message = i18n.Say("-> subscribe %s %s, has %s", r.typ, nameList(sub.names, "*"), strconv.Quote(sub.accepted))
	default:
		event.Message = i18n.Say("-> subscribe %s %s, has %s", r.typ, nameList(sub.names, "[]"), strconv.Quote(sub.accepted))
	}
	holds := maps.Clone(sub.holds)
	return message{wire: r.wire, typ: r.typ, summary: event.Message, subscribes: answered == nil || renamed, pass: func(emit state.Emit) {
		sub.requests++
		sub.claimed, sub.confirmed = r.version, holds
		switch event.Kind {
		case "nack":
			sub.rejection = cmp.Or(state.Clip(oneLine(r.rejection.GetMessage())), "(no reason given)")
			sub.nacks++
		case "ack":
			if sub.rejection != "" {
				sub.repeats = 0
			}
			sub.acked, sub.rejection = answered.version, ""
		}
		emit(event, detailOf(r.wire, proto.Size(r.wire)))
	}}
}

// outgoing counts a response that has reached the gate.
func (g *Gate) outgoing(s *stream, r *response) message {
	sub := s.subscription(r.typ)
	sub.received, sub.answerDue = sub.received+1, nil
	names := make([]string, len(r.resources))
	for i, one := range r.resources {
		names[i] = one.Name
	}
	event := state.Event{
		Source: state.SourceXDS, Kind: "response", Actor: s.name, Type: r.typ, Version: r.version, Nonce: r.nonce,
		Names: sample(names), Message: i18n.Verbatim(fmt.Sprintf("<- %s %q %s", r.typ, r.version, nameList(names, "[]"))),
	}
	if len(r.removed) > 0 {
		event.Message = event.Message.Then(i18n.Say(" removed %s", nameList(r.removed, "")))
	}
	sent := r.wire
	if s.ownEnvoy {
		var moved []string
		if sent, moved = envoy.ToLoopback(r.wire); len(moved) > 0 {
			event.Message = event.Message.Then(i18n.Say(" (the lab moved %s to loopback)", nameList(moved, "")))
		}
	}
	return message{wire: sent, typ: r.typ, summary: event.Message, pass: func(emit state.Emit) {
		if sub.repeats++; !r.repeats(sub.last) {
			sub.repeats = 0
			if endpoints := s.types[resource.EDS]; r.typ == resource.CDS && endpoints != nil {
				endpoints.repeats = 0 // the same endpoints after other Clusters are no loop
			}
		}
		g.warm(s, r)
		sub.fresh = state.Afresh{}
		sub.askedWith, sub.last, sub.sentSeq = sub.acked, r, emit(event, detailOf(r.wire, r.size))
		sub.unanswered, r.fence = append(sub.unanswered, r), s.fences.sent+1
		switch warms := r.typ == resource.CDS && s.warming.HasClusters(); {
		case warms && !s.fences.wanted:
			sub.withhold(s) // with no fence, the gate must take it that the client is quick
		case (warms || s.ownEnvoy) && !g.loops(s, r.typ):
			s.askForFence()
		}
		sub.traffic, g.traffic[s.name] = r.addTo(sub.traffic), r.addTo(g.traffic[s.name])
	}}
}

func (r *response) addTo(t state.Traffic) state.Traffic {
	return state.Traffic{Responses: t.Responses + 1, Resources: t.Resources + len(r.resources), Bytes: t.Bytes + r.size}
}

func (s *stream) largestUnanswered() (size int) {
	for _, sub := range s.types {
		for _, r := range sub.unanswered {
			size = max(size, r.size)
		}
	}
	return size
}

func oneLine(reason string) string {
	return strings.ReplaceAll(strings.TrimSpace(reason), "\n", "; ")
}

// sample copies, so that an event does not keep a long list alive.
func sample(names []string) []string { return slices.Clone(names[:min(len(names), state.SampleSize)]) }
