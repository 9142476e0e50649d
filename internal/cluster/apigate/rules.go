package apigate

import (
	"context"
	"net/http"
	"slices"

	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// Verbs lists what a rule can match. "write" stands for all that change something.
var Verbs = []string{"write", "create", "update", "patch", "delete", "get", "list"}

type heldRequest struct {
	state.Held
	released chan struct{}
}

// AddRule makes the gate hold or fail the requests that rule matches.
func (g *Gate) AddRule(rule state.Rule) {
	g.store.Update(func() { g.rules = append(g.rules, &rule) })
}

// Release lets every held request go on, and removes every rule. It returns how
// many of each there were.
func (g *Gate) Release() (requests, rules int) {
	g.store.Update(func() {
		requests, rules = len(g.held), len(g.rules)
		for _, held := range g.held {
			close(held.released)
		}
		// They count as in flight from this instant, not from when they wake.
		g.inFlight += len(g.held)
		g.held, g.rules = nil, nil
	})
	return requests, rules
}

// takeRule returns the first rule that matches x, and uses it up once.
func (g *Gate) takeRule(x *exchange) *state.Rule {
	for i, rule := range g.rules {
		verbMatches := rule.Verb == "" || rule.Verb == x.verb || rule.Verb == "write" && x.writes()
		if !verbMatches || rule.Actor != "" && rule.Actor != x.actor || rule.Resource != "" && rule.Resource != x.path() {
			continue
		}
		if rule.Name != "" && rule.Name != x.subject() {
			continue
		}
		if rule.After > 0 {
			rule.After--
			continue
		}
		if rule.Times == 1 {
			g.rules = slices.Delete(g.rules, i, i+1)
		} else if rule.Times > 1 {
			rule.Times--
		}
		return rule
	}
	return nil
}

// admit applies the rules to x, and counts it as in flight. It returns the status
// to fail it with, or 0 to pass it on.
func (g *Gate) admit(ctx context.Context, x *exchange) (status int) {
	var held *heldRequest
	g.store.Record(func(emit state.Emit) {
		if x.arrived = g.conduct.reads.tick(); x.writes() {
			g.writes[x.actor]++
		}
		if x.writes() && x.actor == Controller {
			g.rewrites[x.resource.Resource+"/"+x.subject()]++
		}
		rule := g.takeRule(x)
		if rule == nil && g.scheduled(x) {
			rule = &state.Rule{Status: http.StatusInternalServerError}
		}
		if rule != nil && rule.Reply {
			x.replyRule, rule = rule, nil
		}
		if rule == nil || rule.Status != 0 {
			g.inFlight++
			if rule != nil {
				status = rule.Status
			}
			return
		}
		held = g.hold(x)
		emit(x.heldEvent(), x.detail(nil))
	})
	if held != nil {
		g.awaitRelease(ctx, held)
	}
	return status
}

// hold is called under the store's lock, for a request that does not count as in flight.
func (g *Gate) hold(x *exchange) *heldRequest {
	held := &heldRequest{Held: state.Held{Actor: x.actor, Verb: x.verb, Resource: x.path(), Name: x.subject()}, released: make(chan struct{})}
	g.held = append(g.held, held)
	return held
}

// awaitRelease returns once a held request is in flight again, or its sender has gone.
func (g *Gate) awaitRelease(ctx context.Context, held *heldRequest) {
	select {
	case <-held.released:
	case <-ctx.Done():
		g.store.Update(func() {
			if i := slices.Index(g.held, held); i >= 0 {
				g.held = slices.Delete(g.held, i, i+1)
				g.inFlight++
			}
		})
	}
}

// scheduled reports whether a schedule of faults fails x. Lists are left alone, since an
// informer makes them, and answers a failure by sleeping.
func (g *Gate) scheduled(x *exchange) bool {
	return x.actor == Controller && x.verb != "list" &&
		g.Faults.Fails(schedule.Call{Target: schedule.API, Verb: x.verb, Resource: x.path(), DryRun: x.dryRun})
}
