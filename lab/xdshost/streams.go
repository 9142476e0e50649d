package xdshost

import (
	"cmp"
	"context"
	"strconv"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	rpcstatus "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/wire"
)

// streamID is the server's number, which it counts apart for each protocol.
type streamID struct {
	number int64
	delta  bool
}

// stream is what the server's callbacks tell of one client. The tracker's mu guards it.
type stream struct {
	gateID      int64
	identity    string
	defaultType string
	node        *core.Node // a client need only send it once
	key         string
	types       map[string]*typeState // by type URL
	opening     *watch                // between the request's callback and the end of CreateWatch
	unsent      map[proto.Message]*watch
	sent        map[string]Reply // by nonce, until the client replies
	outbox      outbox
}

type typeState struct {
	wire.TypeProgress
	nonce  string // that a SotW request must echo, if any
	latest *watch
}

// request is what the two protocols' requests have in common.
type request interface {
	proto.Message
	GetNode() *core.Node
	GetTypeUrl() string
	GetResponseNonce() string
	GetErrorDetail() *rpcstatus.Status
}

func (t *tracker) callbacks() server.Callbacks {
	return server.CallbackFuncs{
		StreamOpenFunc: func(ctx context.Context, id int64, typeURL string) error {
			return t.opened(ctx, streamID{id, false}, typeURL)
		},
		DeltaStreamOpenFunc: func(ctx context.Context, id int64, typeURL string) error {
			return t.opened(ctx, streamID{id, true}, typeURL)
		},
		StreamClosedFunc:       func(id int64, _ *core.Node) { t.closed(streamID{id, false}) },
		DeltaStreamClosedFunc:  func(id int64, _ *core.Node) { t.closed(streamID{id, true}) },
		StreamRequestFunc:      func(id int64, r *discovery.DiscoveryRequest) error { return t.received(streamID{id, false}, r) },
		StreamDeltaRequestFunc: func(id int64, r *discovery.DeltaDiscoveryRequest) error { return t.received(streamID{id, true}, r) },
		StreamResponseFunc: func(_ context.Context, id int64, r *discovery.DiscoveryRequest, response *discovery.DiscoveryResponse) {
			t.sendingWhole(id, response)
			t.responded(streamID{id, false}, r, response.GetNonce(), response.GetVersionInfo())
		},
		StreamDeltaResponseFunc: func(id int64, r *discovery.DeltaDiscoveryRequest, response *discovery.DeltaDiscoveryResponse) {
			t.sendingDelta(id, response)
			t.responded(streamID{id, true}, r, response.GetNonce(), response.GetSystemVersionInfo())
		},
	}
}

func (t *tracker) opened(ctx context.Context, id streamID, typeURL string) error {
	s := &stream{defaultType: typeURL, types: map[string]*typeState{}, unsent: map[proto.Message]*watch{}, sent: map[string]Reply{}}
	for _, value := range metadata.ValueFromIncomingContext(ctx, wire.StreamHeader) {
		s.gateID, _ = strconv.ParseInt(value, 10, 64)
	}
	for _, value := range metadata.ValueFromIncomingContext(ctx, wire.IdentityHeader) {
		s.identity = value
	}
	t.update(func() { t.streams[id] = s })
	return nil
}

func (t *tracker) closed(id streamID) {
	t.update(func() {
		if w := t.streams[id].opening; w != nil {
			delete(t.watches, w.request)
		}
		delete(t.streams, id)
	})
}

// received counts a request only once the exercise has seen it, so that the lab
// cannot take a stream for drained while a hook is still to run.
func (t *tracker) received(id streamID, r request) error {
	t.mu.Lock()
	s := t.streams[id]
	s.node = cmp.Or(r.GetNode(), s.node)
	node := s.node
	reply, isReply := s.sent[r.GetResponseNonce()]
	delete(s.sent, r.GetResponseNonce())
	t.mu.Unlock()

	if err := t.plane.authorize(s.identity, node); err != nil {
		return err
	}
	key := t.hash.ID(node)
	t.resendEndpoints(s, r)
	if isReply {
		reply.Rejected, reply.Reason = r.GetErrorDetail() != nil, r.GetErrorDetail().GetMessage()
		t.plane.replied(reply)
	}
	t.update(func() {
		typeURL := cmp.Or(r.GetTypeUrl(), s.defaultType)
		if s.types[typeURL] == nil {
			s.types[typeURL] = &typeState{}
		}
		state := s.types[typeURL]
		s.key = key
		state.Requests++
		if state.Ignored = !id.delta && state.nonce != "" && state.nonce != r.GetResponseNonce(); state.Ignored {
			return
		}
		t.lastID++
		w := &watch{request: r, stream: s, Watch: wire.Watch{ID: t.lastID, Stream: s.gateID, Node: node.GetId(), Key: key, TypeURL: typeURL}}
		t.watches[r], s.opening, state.latest, state.nonce = w, w, w, ""
	})
	return nil
}

func (t *tracker) responded(id streamID, r request, nonce, version string) {
	t.update(func() {
		s := t.streams[id]
		state := s.types[r.GetTypeUrl()]
		state.Responses++
		state.nonce = nonce
		if w := s.unsent[r]; w != nil {
			s.sent[nonce] = Reply{Key: w.Key, TypeURL: w.TypeURL, Version: version, Names: w.answer}
			delete(s.unsent, r)
		}
	})
}

func (s *stream) progress() wire.StreamProgress {
	progress := wire.StreamProgress{Key: s.key, Types: map[string]wire.TypeProgress{}}
	for typeURL, state := range s.types {
		of := state.TypeProgress
		of.Status, of.Cache, of.Busy = state.latest.Status, state.latest.Cache, s.opening == state.latest
		for _, w := range s.unsent {
			of.Busy = of.Busy || w.TypeURL == typeURL
		}
		progress.Types[typeURL] = of
	}
	return progress
}
