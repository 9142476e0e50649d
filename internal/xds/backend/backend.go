// Package backend runs the servers that xDS clients are sent to. Each answers
// every RPC with its own name, so a reply shows where a request went.
package backend

import (
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// Pool is a lab's backends. The store's lock guards it.
type Pool struct {
	store     *state.Store
	addresses map[string]string
	servers   []*grpc.Server
	stopped   []string // names, oldest first
}

// NewPool returns a pool with no backends.
func NewPool(store *state.Store) *Pool {
	return &Pool{store: store, addresses: map[string]string{}}
}

// Fill writes the backends into the xDS share of the state.
func (p *Pool) Fill(s *state.State) { s.Backends = maps.Clone(p.addresses) }

// Start starts a backend, unless it is running, and returns its address.
func (p *Pool) Start(name string) (string, error) {
	if address := p.Addresses()[name]; address != "" {
		return address, nil
	}
	address, _, err := p.StartAnswering(name, name)
	if err != nil {
		return "", err
	}
	return address.String(), nil
}

// StartAnswering starts a backend that answers every RPC with reply. It keeps its
// name for a while after stop, so that an endpoint that still leads to it can be recognised.
func (p *Pool) StartAnswering(name, reply string) (address *net.TCPAddr, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, fault.Environment.Wrap(fmt.Errorf("start backend %s: %w", name, err))
	}
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		return stream.SendMsg(wrapperspb.String(reply))
	}))
	go func() { _ = server.Serve(listener) }() // returns on stop or Close
	address = listener.Addr().(*net.TCPAddr)
	p.store.Update(func() {
		maps.DeleteFunc(p.addresses, func(_, stopped string) bool { return stopped == address.String() })
		p.addresses[name] = address.String()
		p.servers = append(p.servers, server)
	})
	return address, func() { p.stop(name, server) }, nil
}

func (p *Pool) stop(name string, server *grpc.Server) {
	server.Stop()
	p.store.Update(func() {
		p.servers = slices.DeleteFunc(p.servers, func(s *grpc.Server) bool { return s == server })
		if p.stopped = append(p.stopped, name); len(p.stopped) > state.SampleSize {
			delete(p.addresses, p.stopped[0])
			p.stopped = slices.Delete(p.stopped, 0, 1)
		}
	})
}

// Addresses returns each backend's address, by name.
func (p *Pool) Addresses() (addresses map[string]string) {
	p.store.Locked(func() { addresses = maps.Clone(p.addresses) })
	return addresses
}

// Variable gives the value of ${NAME.port} in a resource file.
func (p *Pool) Variable(variable string) (string, error) {
	name, isPort := strings.CutSuffix(variable, ".port")
	if !isPort {
		return "", i18n.Errorf("${%s} means nothing; write ${NAME.port} for a backend's port", variable)
	}
	if _, port, err := net.SplitHostPort(p.Addresses()[name]); err == nil {
		return port, nil
	}
	var running []string
	p.store.Locked(func() { running = slices.Sorted(maps.Keys(p.addresses)) })
	if nearest := fault.Nearest(name, running); nearest != "" {
		return "", fault.Unknown(i18n.T("backend"), name, running)
	}
	return "", i18n.Errorf("no backend is named %q; start it with: backend start %[1]s", name)
}

// Close stops every backend.
func (p *Pool) Close() {
	var servers []*grpc.Server
	p.store.Locked(func() { servers = slices.Clone(p.servers) })
	for _, server := range servers {
		server.Stop()
	}
}
