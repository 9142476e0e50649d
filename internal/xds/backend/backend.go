// Package backend runs the servers that xDS clients are sent to. Each answers
// every RPC, and every HTTP request, with its own name, so a reply shows where a request went.
package backend

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

const anyPort = "127.0.0.1:0"

// Pool is a lab's backends. The store's lock guards it.
type Pool struct {
	store     *state.Store
	addresses map[string]string
	servers   map[string]*http.Server // those that run
	stopped   []string                // names, oldest first
}

// NewPool returns a pool with no backends.
func NewPool(store *state.Store) *Pool {
	return &Pool{store: store, addresses: map[string]string{}, servers: map[string]*http.Server{}}
}

// Fill writes the backends into the xDS share of the state.
func (p *Pool) Fill(s *state.State) {
	s.Backends = maps.Clone(p.addresses)
	s.StoppedBackends = slices.Sorted(slices.Values(p.stopped))
}

// Start starts a backend, unless it is running, and returns its address. One that was stopped
// comes back where it was.
func (p *Pool) Start(name string) (string, error) {
	var running bool
	var before string
	if p.store.Locked(func() { running, before = p.servers[name] != nil, p.addresses[name] }); running {
		return before, nil
	}
	address, _, err := p.serve(cmp.Or(before, anyPort), name, name)
	if err != nil && before != "" {
		address, _, err = p.serve(anyPort, name, name)
	}
	if err != nil {
		return "", err
	}
	return address.String(), nil
}

// Stop stops a backend. Files can still name its port.
func (p *Pool) Stop(name string) error {
	var server *http.Server
	var known []string
	p.store.Locked(func() { server, known = p.servers[name], slices.Sorted(maps.Keys(p.addresses)) })
	if !slices.Contains(known, name) {
		return fault.Unknown(i18n.T("backend"), name, known)
	}
	if server != nil {
		p.stop(name, server)
	}
	return nil
}

// StartAnswering starts a backend that answers every RPC with reply. It keeps its
// name for a while after stop, so that an endpoint that still leads to it can be recognised.
func (p *Pool) StartAnswering(name, reply string) (address *net.TCPAddr, stop func(), err error) {
	return p.serve(anyPort, name, reply)
}

func (p *Pool) serve(at, name, reply string) (address *net.TCPAddr, stop func(), err error) {
	listener, err := net.Listen("tcp", at)
	if err != nil {
		return nil, nil, fault.Environment.Wrap(fmt.Errorf("start backend %s: %w", name, err))
	}
	server := newServer(reply)
	go func() { _ = server.Serve(listener) }() // returns on stop or Close
	address = listener.Addr().(*net.TCPAddr)
	p.store.Update(func() {
		maps.DeleteFunc(p.addresses, func(_, stopped string) bool { return stopped == address.String() })
		p.addresses[name] = address.String()
		p.servers[name] = server
		p.stopped = slices.DeleteFunc(p.stopped, func(stopped string) bool { return stopped == name || p.addresses[stopped] == "" })
	})
	return address, func() { p.stop(name, server) }, nil
}

func (p *Pool) stop(name string, server *http.Server) {
	_ = server.Close() // it has stopped, whatever its listener says
	p.store.Update(func() {
		if p.servers[name] != server {
			return
		}
		delete(p.servers, name)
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
	var servers map[string]*http.Server
	p.store.Locked(func() { servers = maps.Clone(p.servers) })
	for _, server := range servers {
		_ = server.Close()
	}
}
