package apigate

import (
	"maps"
	"net/http"
	"slices"

	"github.com/cplab/cplab/internal/cluster/rbac"
)

// namedAccesses bounds the requests that are kept with their object's name. Those
// that follow lose it, and so need a rule for every name.
const namedAccesses = 20_000

// noteAccess keeps the permissions that a request of the controller's needs, whatever becomes of it.
func (g *Gate) noteAccess(request *http.Request) {
	if info, err := requestParser.NewRequestInfo(request); err == nil {
		g.need(rbac.Needs(request, info)...)
	}
}

// noteCreation covers an apply or an update that found no object, of which the server also asks create.
func (g *Gate) noteCreation(x *exchange, status int) {
	if x.actor == Controller && status == http.StatusCreated && x.verb != "create" {
		g.need(rbac.Request{Verb: "create", Resource: x.resource, Namespace: x.namespace, Name: x.name})
	}
}

func (g *Gate) need(requests ...rbac.Request) {
	g.store.Locked(func() {
		for _, request := range requests {
			if len(g.accesses) >= namedAccesses && !g.accesses[request] {
				request.Name = ""
			}
			g.accesses[request] = true
		}
	})
}

// Accesses returns the permissions that the controller has needed in this lab, over all its starts.
func (g *Gate) Accesses() (requests []rbac.Request) {
	g.store.Locked(func() { requests = slices.Collect(maps.Keys(g.accesses)) })
	return requests
}
