// Package gate is the proxy between xDS clients and the control plane. It records
// every message, and from them knows what each client has accepted.
package gate

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/lab/wire"
)

// maxResponse leaves room for a snapshot far beyond gRPC's default of 4 MB.
const maxResponse = 256 << 20

// Gate listens on one port for as long as the lab runs, however often the
// control plane behind it restarts. The store's lock guards its fields.
type Gate struct {
	store   *state.Store
	address string
	server  *grpc.Server

	upstream *grpc.ClientConn // nil while no control plane runs
	lastID   int64
	streams  []*stream
	previous map[string]*stream // the last closed stream of each lab client or node
	clients  map[string]Client
	plane    plane
}

// Start listens on preferred if it can, and otherwise on a new loopback port.
// Add the backends to store first: the gate names endpoints after them.
func Start(store *state.Store, preferred string) (*Gate, error) {
	listener, err := listen(preferred)
	if err != nil {
		return nil, fault.Environment.Wrap(fmt.Errorf("start the xDS gate: %w", err))
	}
	g := &Gate{store: store, address: listener.Addr().String(), previous: map[string]*stream{}, clients: map[string]Client{}}
	g.server = grpc.NewServer(grpc.UnknownServiceHandler(g.proxy), grpc.WaitForHandlers(true))
	store.AddSource(g.fill)
	go func() { _ = g.server.Serve(listener) }() // returns on Close
	return g, nil
}

func listen(preferred string) (net.Listener, error) {
	if preferred != "" {
		if listener, err := net.Listen("tcp", preferred); err == nil {
			return listener, nil
		}
	}
	return net.Listen("tcp", "127.0.0.1:0")
}

// Address is where clients connect.
func (g *Gate) Address() string { return g.address }

// Connect sends new streams to the control plane at address.
func (g *Gate) Connect(address string) error {
	upstream, err := grpc.NewClient("passthrough:///"+address, grpc.WithNoProxy(),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxResponse)))
	if err == nil {
		g.store.Update(func() { g.upstream = upstream })
	}
	return err
}

// Disconnect ends every stream, and forgets the control plane's insides. New
// streams wait for the next Connect, which spares clients their back-off.
func (g *Gate) Disconnect() {
	var upstream *grpc.ClientConn
	g.store.Update(func() {
		upstream, g.upstream = g.upstream, nil
		g.plane = plane{publishes: g.plane.publishes}
	})
	if upstream != nil {
		_ = upstream.Close()
	}
}

// Close stops the gate.
func (g *Gate) Close() {
	g.server.Stop()
	g.Disconnect()
}

// proxy serves one stream of any discovery service.
func (g *Gate) proxy(_ any, client grpc.ServerStream) error {
	method, _ := grpc.MethodFromServerStream(client)
	if !strings.HasPrefix(method, "/envoy.service.") || !strings.Contains(method, "DiscoveryService/Stream") {
		return status.Errorf(codes.Unimplemented, "cplab serves state-of-the-world xDS streams, not %s", method)
	}
	ctx, cancel := context.WithCancel(client.Context())
	defer cancel()

	first := &discovery.DiscoveryRequest{}
	if err := client.RecvMsg(first); err != nil {
		return err
	}
	var upstream *grpc.ClientConn
	if err := g.store.Await(ctx, func() bool { upstream = g.upstream; return upstream != nil }); err != nil {
		return status.FromContextError(err).Err()
	}
	s := g.open(first.GetNode(), method)
	defer g.close(s)

	ctx = metadata.AppendToOutgoingContext(ctx, wire.StreamHeader, strconv.FormatInt(s.id, 10))
	server, err := upstream.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, method)
	if err != nil {
		return err
	}
	go func() {
		defer cancel()
		g.passRequests(s, first, client, server)
	}()
	return g.passResponses(s, server, client)
}

func (g *Gate) passRequests(s *stream, request *discovery.DiscoveryRequest, client grpc.ServerStream, server grpc.ClientStream) {
	for {
		g.store.Record(func(emit state.Emit) { s.request(request, g.previous[s.name], emit) })
		if server.SendMsg(request) != nil {
			// The response side is about to report why.
			<-client.Context().Done()
			return
		}
		request = &discovery.DiscoveryRequest{}
		if client.RecvMsg(request) != nil {
			return
		}
	}
}

func (g *Gate) passResponses(s *stream, server grpc.ClientStream, client grpc.ServerStream) error {
	for {
		response := &discovery.DiscoveryResponse{}
		if err := server.RecvMsg(response); err != nil {
			return status.Error(codes.Unavailable, "the control plane ended the stream: "+status.Convert(err).Message())
		}
		if err := g.paceRejected(client.Context(), s, response); err != nil {
			return err
		}
		decoded := decodeResponse(response)
		g.store.Record(func(emit state.Emit) { s.response(response, decoded, emit) })
		if err := client.SendMsg(response); err != nil {
			return err
		}
	}
}

func (g *Gate) close(s *stream) {
	g.store.Record(func(emit state.Emit) {
		g.streams = slices.DeleteFunc(g.streams, func(open *stream) bool { return open == s })
		g.previous[s.name] = s
		emit(state.Event{Source: state.SourceXDS, Kind: "close", Actor: s.name, Summary: "stream closed"}, nil)
	})
}
