package apigate

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// hotGap is the longest pause between two futile writes that still makes them a loop, and not a timer.
const hotGap = 100 * time.Millisecond

// Activity is what the wire says of a controller whose insides cannot be seen.
type Activity struct {
	// News rises with each change of an object, each event that the controller is sent, and each
	// request that it has not already made since the last change. Polling is therefore no news.
	News int
	// Busy is whether a request or an event is on its way, and not held.
	Busy bool
	// Busiest is the object that the controller has written most since Mark, and Rewrites how often.
	Busiest  string
	Rewrites int
}

type repeatable struct {
	verb, target string
	status       int
}

// activity is guarded by the store's lock. Its zero value is ready, and follows nothing.
type activity struct {
	requests map[string]int // by actor, discovery included

	following       bool
	news            int
	repeats         map[repeatable]time.Time // since the last change
	rewrites        map[string]int
	opened          map[string]int // watches, by resource
	leases          map[types.NamespacedName]bool
	writes, changes []schedule.Write // the controller's, and others'
}

// FollowProgram makes the gate keep an Activity, and say of each write which fields it changed.
func (g *Gate) FollowProgram() {
	g.store.Locked(func() {
		a := &g.activity
		a.following, a.repeats, a.rewrites = true, map[repeatable]time.Time{}, map[string]int{}
		a.opened, a.leases = map[string]int{}, map[types.NamespacedName]bool{}
	})
}

// connect counts a request of any sort.
func (g *Gate) connect(actor string) {
	var first bool
	g.store.Locked(func() {
		if g.activity.requests == nil {
			g.activity.requests = map[string]int{}
		}
		g.activity.requests[actor]++
		first = g.activity.requests[actor] == 1
	})
	if first {
		g.store.Update(func() { g.conduct.forget(actor) })
	}
}

// note takes in a request that has been answered. changed is whether it changed an object.
func (a *activity) note(x *exchange, status int, changed bool) {
	if !a.following {
		return
	}
	if x.resource.Resource == "leases" && x.actor == Controller && changed {
		a.leases[types.NamespacedName{Namespace: x.namespace, Name: x.name}] = true
	}
	if state.Housekeeping(x.resource.Resource) || x.actor != Controller && !changed {
		return
	}
	if x.verb == "watch" && status == http.StatusOK {
		a.opened[x.resource.Resource]++
	}
	if x.writes() {
		a.journal(x, status, changed)
	}
	target := x.resource.Resource + "/" + x.subject()
	if changed {
		clear(a.repeats)
	}
	request := repeatable{x.verb + x.subresource, target, status}
	last, repeated := a.repeats[request]
	a.repeats[request] = time.Now()
	if repeated && (!x.writes() || time.Since(last) > hotGap) {
		return
	}
	a.news++
	if x.writes() && x.actor == Controller {
		a.rewrites[target]++
	}
}

// journal keeps only so many writes, since nobody may ever take them.
func (a *activity) journal(x *exchange, status int, changed bool) {
	const kept = 2000
	write := schedule.Write{
		Call: schedule.Call{Target: schedule.API, Verb: x.verb, Resource: x.path()},
		Name: x.subject(), Changed: changed, Created: status == http.StatusCreated,
	}
	if object := cmp.Or(x.before, x.sent); object != nil {
		write.Key = strings.ToLower(object.GetKind()) + "/" + x.subject()
	}
	version, _, _ := unstructured.NestedString(x.fields(), "metadata", "resourceVersion")
	write.Conditional = version != "" && x.verb != "create"
	list := &a.changes
	if x.actor == Controller {
		list = &a.writes
	}
	if len(*list) < kept && slices.Contains(Verbs, x.verb) {
		*list = append(*list, write)
	}
}

// TakeWrites returns the controller's writes since the last call, and the others' that changed something.
func (g *Gate) TakeWrites() (writes, changes []schedule.Write) {
	g.store.Locked(func() {
		writes, changes = g.activity.writes, g.activity.changes
		g.activity.writes, g.activity.changes = nil, nil
	})
	return writes, changes
}

// noteEvent passes over a version that the controller has just had, as each new watch may bring it again.
func (a *activity) noteEvent(x *exchange, event state.Event) {
	if !a.following || x.actor != Controller || state.Housekeeping(x.resource.Resource) || event.Subject == "" {
		return
	}
	sent := repeatable{verb: event.Version, target: x.resource.Resource + "/" + event.Subject}
	if _, repeated := a.repeats[sent]; !repeated {
		a.repeats[sent] = time.Now()
		a.news++
	}
}

// withChanges adds the fields that a write changed to an event that has no gist of its own.
func (a *activity) withChanges(event state.Event, x *exchange, write state.Write) state.Event {
	const shown = 4
	if !a.following || len(event.GistMessage) > 0 || event.Failed || state.Housekeeping(x.resource.Resource) {
		return event
	}
	var changes []string
	for _, path := range slices.Sorted(maps.Keys(write.Fields)) {
		switch field := write.Fields[path]; {
		case field.Stored == field.Before || field.Fate == state.FateDefaulted || strings.HasSuffix(path, "Time"):
		case strings.Contains(path, "conditions.") && !strings.HasSuffix(path, ".status"):
		case field.Stored == "":
			changes = append(changes, "-"+path)
		default:
			changes = append(changes, path+"="+field.Stored)
		}
	}
	if len(changes) > shown {
		changes = append(changes[:shown], "…")
	}
	if event.GistMessage = i18n.Verbatim(strings.Join(changes, " ")); write.NoOp {
		event.GistMessage = i18n.Say("changes nothing")
	}
	event.Message = withGist(event.Message, event.GistMessage)
	return event
}

// The caller of each method below holds the store's lock.

// Connected reports whether an actor has made any request.
func (g *Gate) Connected(actor string) bool { return g.activity.requests[actor] > 0 }

// Activity describes the controller, after FollowProgram.
func (g *Gate) Activity() Activity {
	now := Activity{News: g.activity.news}
	now.Busy = g.inFlight > 0 || slices.ContainsFunc(g.watches.open, func(s *stream) bool { return len(s.out) > 0 })
	for target, writes := range g.activity.rewrites {
		if writes > now.Rewrites || writes == now.Rewrites && target < now.Busiest {
			now.Busiest, now.Rewrites = target, writes
		}
	}
	return now
}

// ForgetProgram is for a controller that has ended. It returns the Leases that it wrote.
func (g *Gate) ForgetProgram() []types.NamespacedName {
	leases := slices.Collect(maps.Keys(g.activity.leases))
	clear(g.activity.leases)
	clear(g.activity.repeats)
	delete(g.activity.requests, Controller)
	return leases
}

// ProgramWatches describes the controller's watches, after FollowProgram.
func (g *Gate) ProgramWatches() []state.ProgramWatch {
	resources := slices.AppendSeq(slices.Collect(maps.Keys(g.activity.opened)), maps.Keys(g.watches.held))
	slices.Sort(resources)
	var watches []state.ProgramWatch
	for _, resource := range slices.Compact(resources) {
		status := g.Watch(resource)
		watches = append(watches, state.ProgramWatch{
			Resource: resource, Opened: g.activity.opened[resource], Open: g.watches.newest(resource) != nil, Held: status.Held, Behind: status.Behind,
		})
	}
	return watches
}
