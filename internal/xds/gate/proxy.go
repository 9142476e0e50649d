package gate

import (
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

const (
	// loopPause slows a loop, which would otherwise run thousands of rounds a
	// second and leave no time to look at it.
	loopPause = 200 * time.Millisecond
	// longestQueue is where the gate stops reading a direction that is held.
	longestQueue = 256
	// defaultLimit is the largest message that a gRPC client takes unless told otherwise. Envoy has none.
	defaultLimit = 4 << 20
)

var (
	errCut        = status.Error(codes.Unavailable, "the lab cut the stream")
	errClientLeft = status.Error(codes.Canceled, "the client ended the stream")
)

// refusal is an error with which a running control plane ended a stream.
type refusal struct{ error }

// proxy serves one stream of any discovery service.
func (g *Gate) proxy(_ any, client grpc.ServerStream) error {
	method, _ := grpc.MethodFromServerStream(client)
	rpc := path.Base(method)
	subject, delta := strings.CutPrefix(strings.TrimPrefix(rpc, "Stream"), "Delta")
	if !strings.HasPrefix(method, "/envoy.service.") || !strings.Contains(method, "DiscoveryService/") || subject == rpc {
		return status.Errorf(codes.Unimplemented, "cplab serves xDS streams, not %s", method)
	}
	ctx, end := context.WithCancelCause(client.Context())
	defer end(nil)

	s := &stream{method: method, delta: delta, defaultType: serviceTypes[subject], identity: identityOf(ctx), end: end, types: subscriptions{}}
	s.wake = [2]chan struct{}{make(chan struct{}, 1), make(chan struct{}, 1)}
	first, _, err := g.readValid(s, client)
	if err != nil {
		return err
	}
	s.introduce(first.node)
	if err := g.admit(ctx, s, first); err != nil {
		return status.FromContextError(err).Err()
	}

	ctx = metadata.AppendToOutgoingContext(ctx, wire.StreamHeader, strconv.FormatInt(s.id, 10), wire.IdentityHeader, s.identity)
	if server, err := s.upstream.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, method); err != nil {
		end(status.Error(codes.Unavailable, "the control plane is not running"))
	} else {
		go func() { end(g.receiveRequests(ctx, s, client)) }()
		go func() { end(g.receiveResponses(ctx, s, server)) }()
		// If the server takes no more, its responses say why.
		go g.forward(ctx, s, Requests, server)
		go func() { g.forward(ctx, s, Responses, client); end(errClientLeft) }()
	}
	<-ctx.Done()
	return g.close(s, context.Cause(ctx))
}

// identityOf returns the URI in the certificate that the TLS handshake verified.
func identityOf(ctx context.Context) string {
	if client, ok := peer.FromContext(ctx); ok {
		if info, ok := client.AuthInfo.(credentials.TLSInfo); ok && len(info.State.PeerCertificates[0].URIs) > 0 {
			return info.State.PeerCertificates[0].URIs[0].String()
		}
	}
	return ""
}

// admit waits until there is a control plane that s may talk to, and opens it.
func (g *Gate) admit(ctx context.Context, s *stream, first *request) error {
	var failedBefore bool
	g.store.Locked(func() { _, failedBefore = g.absent[s.name] })
	if failedBefore {
		g.pause(ctx, func() bool { _, still := g.absent[s.name]; return !still })
	}
	for s.id == 0 {
		if err := g.store.Await(ctx, func() bool { return g.admits(s) }); err != nil {
			return err
		}
		g.store.Record(func(emit state.Emit) {
			if !g.admits(s) {
				return
			}
			g.lastID++
			s.id, s.upstream, s.previous = g.lastID, g.upstream, g.previous[s.name]
			g.streams = append(g.streams, s)
			delete(g.absent, s.name)
			emit(state.Event{Source: state.SourceXDS, Kind: "open", Actor: s.name, Message: i18n.Say("stream opened by node %s", strconv.Quote(s.node))}, nil)
			if s.fences.wanted {
				s.resumeWarming(g.warming[s.name])
			}
			if s.ownEnvoy || s.warming.HasClusters() {
				s.askForFence()
			}
			g.arrived(s, first, emit)
		})
	}
	return nil
}

// admits keeps out a client that the lab has cut off, and a lab client that was
// refused: it would only be refused again, and the lab would never settle.
func (g *Gate) admits(s *stream) bool {
	absence, absent := g.absent[s.name]
	early := s.fences.wanted && g.clients[s.name] == nil // Expect is about to be called
	linked := g.upstream != nil && (g.sight == WithDumps || g.link == connectivity.Ready)
	return linked && !early && (!absent || absence.Reason != state.Cut && g.clients[s.name] == nil)
}

func (g *Gate) arrived(s *stream, r *request, emit state.Emit) {
	if s.isFence(r) {
		g.fenceBack(s, r)
	} else {
		g.enqueue(s, Requests, s.arrive(r), emit)
	}
}

// pause waits for loopPause, or until over says that there is no more need.
func (g *Gate) pause(ctx context.Context, over func() bool) {
	ctx, cancel := context.WithTimeout(ctx, loopPause)
	defer cancel()
	_ = g.store.Await(ctx, over) // the timeout is the usual way out
}

func (g *Gate) receiveRequests(ctx context.Context, s *stream, client grpc.ServerStream) error {
	for {
		r, refused, err := g.readValid(s, client)
		if refused {
			return err
		} else if err != nil {
			return errClientLeft
		}
		if err := g.receive(ctx, s, Requests, func(emit state.Emit) { g.arrived(s, r, emit) }); err != nil {
			return err
		}
	}
}

func (g *Gate) receiveResponses(ctx context.Context, s *stream, server grpc.ClientStream) error {
	for {
		r, err := s.readResponse(server, &g.decoder)
		// A server that is shutting down may end its streams with no error.
		if code := status.Code(err); code == codes.Unavailable || code == codes.Canceled || errors.Is(err, io.EOF) {
			return status.Error(codes.Unavailable, "the control plane ended the stream: "+status.Convert(err).Message())
		} else if err != nil {
			return refusal{err}
		}
		if err := g.receive(ctx, s, Responses, func(emit state.Emit) { g.enqueue(s, Responses, g.outgoing(s, r), emit) }); err != nil {
			return err
		}
	}
}

func (g *Gate) receive(ctx context.Context, s *stream, direction Direction, record func(state.Emit)) error {
	if err := g.store.Await(ctx, func() bool { return len(s.queues[direction]) < longestQueue }); err != nil {
		return err
	}
	g.store.Record(record)
	return nil
}

// forward passes on one direction's messages in order, until the stream ends.
func (g *Gate) forward(ctx context.Context, s *stream, direction Direction, to interface{ SendMsg(any) error }) {
	for ctx.Err() == nil {
		var next message
		var ready, repeats bool
		var fence proto.Message
		g.store.Locked(func() {
			if direction == Responses {
				fence = s.nextFence()
			}
			if ready = g.passable(s, direction); ready {
				next = s.queues[direction][0]
				repeats = direction == Responses && g.loops(s, next.typ)
			}
		})
		if fence != nil && to.SendMsg(fence) != nil {
			return
		}
		if !ready {
			select {
			case <-s.wake[direction]:
			case <-ctx.Done():
			}
			continue
		}
		if repeats {
			g.pause(ctx, func() bool { return !g.loops(s, next.typ) })
		}
		passed := false
		g.store.Record(func(emit state.Emit) {
			if passed = ctx.Err() == nil && g.passable(s, direction); passed {
				g.dequeue(s, direction)
				next.pass(emit)
				if next.subscribes && g.sight == WireOnly && !g.unawaited {
					g.awaitAnswer(ctx, s.types[next.typ])
				}
			}
		})
		if passed && to.SendMsg(next.wire) != nil {
			return
		}
	}
}

// close records the end of s, and returns what to tell its client.
func (g *Gate) close(s *stream, cause error) error {
	event := state.Event{Source: state.SourceXDS, Kind: "close", Actor: s.name, Message: i18n.Say("stream closed")}
	var refused refusal
	g.store.Record(func(emit state.Emit) {
		g.streams = slices.DeleteFunc(g.streams, func(open *stream) bool { return open == s })
		g.remember(s)
		_, ours := g.clients[s.name]
		switch size := s.largestUnanswered(); {
		case errors.As(cause, &refused):
			cause = refused.error
			event.Kind, event.Failed, event.Message = "refused", true, i18n.Say("stream refused: %s", status.Convert(cause).Message())
			g.absent[s.name] = s.disconnection(state.Refused, status.Convert(cause).Message())
		case !ours && s.agent != EnvoyAgent && size > defaultLimit && status.Code(cause) != codes.Unavailable:
			g.absent[s.name] = s.disconnection(state.Oversize, strconv.Itoa(size))
		}
		emit(event, nil)
	})
	return cause
}
