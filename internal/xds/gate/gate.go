// Package gate is the proxy between xDS clients and the control plane. It records
// every message, and from them knows what each client has accepted.
package gate

import (
	"crypto/tls"
	"fmt"
	"maps"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/warming"
)

// MaxResponse leaves room for a snapshot far beyond gRPC's default of 4 MB.
const MaxResponse = 256 << 20

const connectTimeout = 10 * time.Second

// Gate listens for as long as the lab runs, however often the control plane
// behind it restarts. The store's lock guards its fields.
type Gate struct {
	store         *state.Store
	address       string
	secureAddress string
	servers       []*grpc.Server
	decoder       decoder // has a lock of its own

	upstream  *grpc.ClientConn // nil while no control plane runs
	sight     Sight
	link      connectivity.State // of upstream, where sight is WireOnly
	unawaited bool               // see AwaitNoAnswers
	lastID    int64
	streams   []*stream
	dump      cacheDump

	// These are by the name of a lab client, or else of a node.
	clients  map[string]Client
	previous map[string]subscriptions // the last of each type, on streams that have closed
	absent   map[string]state.Disconnection
	holds    map[string]*hold
	traffic  map[string]state.Traffic    // since the last publish began
	warming  map[string]*warming.Tracker // of lab clients, whose warming outlives a stream
	fenced   map[string]int
	departed []string // the names whose streams have closed, oldest first
}

// Start listens for plaintext on preferred if it can, and otherwise on a new
// loopback port, and for mTLS on another.
func Start(store *state.Store, preferred string, secure *tls.Config) (*Gate, error) {
	g := &Gate{
		store: store, clients: map[string]Client{}, previous: map[string]subscriptions{},
		absent: map[string]state.Disconnection{}, holds: map[string]*hold{}, traffic: map[string]state.Traffic{},
		warming: map[string]*warming.Tracker{}, fenced: map[string]int{},
	}
	var err error
	if g.address, err = g.serve(preferred, insecure.NewCredentials()); err == nil {
		g.secureAddress, err = g.serve("", credentials.NewTLS(secure))
	}
	if err != nil {
		g.Close()
		return nil, fault.Environment.Wrap(fmt.Errorf("start the xDS gate: %w", err))
	}
	return g, nil
}

func (g *Gate) serve(preferred string, transport credentials.TransportCredentials) (string, error) {
	listener, err := listen(preferred)
	if err != nil {
		return "", err
	}
	server := grpc.NewServer(grpc.Creds(transport), grpc.UnknownServiceHandler(g.proxy), grpc.WaitForHandlers(true),
		// By default a server hangs up on a client that pings more than once in five minutes.
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Nanosecond, PermitWithoutStream: true}))
	g.servers = append(g.servers, server)
	go func() { _ = server.Serve(listener) }() // returns on Close
	return listener.Addr().String(), nil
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

// SecureAddress is where clients with a certificate connect.
func (g *Gate) SecureAddress() string { return g.secureAddress }

// Sight is how much the gate can know of a control plane.
type Sight int

// What the wire shows is always known. Dumps add what the cache holds, and what the server has handled.
const (
	WithDumps Sight = iota
	WireOnly
)

// Connect sends new streams to the control plane at address, those of clients
// that the last one refused included.
func (g *Gate) Connect(address string, sight Sight) error {
	upstream, err := grpc.NewClient("passthrough:///"+address, grpc.WithNoProxy(),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithIdleTimeout(0), grpc.WithConnectParams(grpc.ConnectParams{
			Backoff: backoff.Config{BaseDelay: loopPause, Multiplier: 1, MaxDelay: loopPause}, MinConnectTimeout: connectTimeout,
		}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(MaxResponse)))
	if err == nil {
		g.store.Update(func() {
			g.upstream, g.sight = upstream, sight
			maps.DeleteFunc(g.absent, func(_ string, d state.Disconnection) bool { return d.Reason == state.Refused })
		})
		if sight == WireOnly {
			go g.followUpstream(upstream)
		}
	}
	return err
}

// Disconnect ends every stream, and forgets the control plane's insides. New
// streams wait for the next Connect, which spares clients their back-off.
func (g *Gate) Disconnect() {
	var upstream *grpc.ClientConn
	g.store.Update(func() {
		upstream, g.upstream = g.upstream, nil
		g.dump = cacheDump{publishes: g.dump.publishes}
	})
	if upstream != nil {
		_ = upstream.Close()
	}
}

// Close stops the gate.
func (g *Gate) Close() {
	for _, server := range g.servers {
		server.Stop()
	}
	g.Disconnect()
}
