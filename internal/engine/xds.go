package engine

import (
	"maps"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/backend"
	"github.com/cplab/cplab/internal/xds/client"
	"github.com/cplab/cplab/internal/xds/gate"
	"github.com/cplab/cplab/internal/xds/identity"
	"github.com/cplab/cplab/lab/wire"
)

// xdsPart is all of the xDS side that is not in the child.
type xdsPart struct {
	options   wire.XDSOptions
	backends  *backend.Pool
	authority *identity.Authority
	gate      *gate.Gate
	clients   map[string]client.Client // only commands touch it

	requests map[string][]state.Request // guarded by the store's lock
}

func (r *Lab) startXDS() (err error) {
	x := &xdsPart{backends: backend.NewPool(r.Store), clients: map[string]client.Client{}, requests: map[string][]state.Request{}}
	r.onClose(x.backends.Close)
	if x.authority, err = identity.NewAuthority(); err != nil {
		return err
	}
	secure, err := x.authority.Server()
	if err != nil {
		return err
	}
	if x.gate, err = gate.Start(r.Store, r.options.XDSAddress, secure); err != nil {
		return err
	}
	r.onClose(x.gate.Close)
	r.onClose(func() {
		for _, c := range x.clients {
			c.Close()
		}
	})
	r.Store.AddSource(x.fill)
	r.xds = x
	return nil
}

func (x *xdsPart) fill(s *state.State) {
	s.Requests, s.Replies = maps.Clone(x.requests), map[string]string{}
	for name, requests := range x.requests {
		s.Replies[name] = requests[len(requests)-1].Reply
	}
}

// XDSAddress is where xDS clients connect, or "" if the lab has no control plane.
func (r *Lab) XDSAddress() string {
	if r.xds == nil {
		return ""
	}
	return r.xds.gate.Address()
}
