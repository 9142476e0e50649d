package apigate

import (
	"crypto/rand"

	"k8s.io/client-go/rest"
)

// AddActor admits a part that the lab plays. Call it before any request is made.
func (g *Gate) AddActor(actor string) *rest.Config {
	g.tokens[actor] = rand.Text()
	return g.Config(actor)
}

// StepRequest lets the oldest held request go on. Unlike Release, it keeps the rules.
func (g *Gate) StepRequest() {
	g.store.Update(func() {
		if len(g.held) > 0 {
			close(g.held[0].released)
			g.held = g.held[1:]
			g.inFlight++
		}
	})
}
