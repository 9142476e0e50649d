// Package warming follows which Clusters and Listeners an Envoy has taken in and cannot use yet.
// The subscriber acts on it, and the gate reads the wire with it. make test-envoy holds it to Envoy.
package warming

import (
	"cmp"
	"maps"
	"slices"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"

	"github.com/cplab/cplab/internal/xds/resource"
)

// Entry is a Cluster or a Listener that is warming.
type Entry struct {
	*resource.Resource
	// Previous is the one of that name that serves meanwhile, or nil.
	Previous *resource.Resource
	Awaits   []resource.Ref
	// Withholds is whether the reply to CDS waits for it. None does while Envoy is starting.
	Withholds bool
}

// Update is one response.
type Update struct {
	Type      string
	Resources []*resource.Resource
	Removed   []string
	// Whole is whether it also removes whatever it leaves out.
	Whole bool
}

// Client is what a Tracker must know of the client that is about to handle an Update.
type Client struct {
	Holds func(resource.Ref) *resource.Resource
	// Asks reports whether the client would subscribe to something that is referred to.
	Asks func(resource.Ref) bool
}

// Tracker is one client's warming resources. Its zero value is a client that is starting.
type Tracker struct {
	entries map[resource.Ref]*Entry
	// undo is what the latest update of each type has put aside, in case it is rejected.
	undo                 map[resource.Ref]*Entry
	sawClusters, started bool
}

// awaited is the types that a Cluster or a Listener waits for.
var awaited = []string{resource.EDS, resource.RDS, resource.SDS}

// Ignored reports whether Envoy ACKs a resource and does nothing with it.
func Ignored(r *resource.Resource) bool {
	listener, _ := r.Message.(*listenerv3.Listener)
	return listener.GetApiListener() != nil
}

// Receive takes in an update. It returns whether a Cluster now waits for endpoints that the client
// already has, in which case a state-of-the-world client asks for them again.
func (t *Tracker) Receive(u Update, client Client) (asksAgain bool) {
	defer t.sweep()
	if !resource.FullState(u.Type) {
		arrived := map[string]bool{}
		for _, name := range u.Removed {
			arrived[name] = true
		}
		for _, r := range u.Resources {
			arrived[r.Name] = true
		}
		t.stopAwaiting(func(ref resource.Ref) bool { return ref.Type == u.Type && arrived[ref.Name] })
		return false
	}
	if t.entries == nil {
		t.entries, t.undo = map[resource.Ref]*Entry{}, map[resource.Ref]*Entry{}
	}
	firstClusters := !t.sawClusters && u.Type == resource.CDS
	t.sawClusters = t.sawClusters || firstClusters
	maps.DeleteFunc(t.undo, func(ref resource.Ref, _ *Entry) bool { return ref.Type == u.Type })
	listed := map[string]bool{}
	for _, r := range u.Resources {
		listed[r.Name] = true
		ref := resource.Ref{Type: u.Type, Name: r.Name}
		held := client.Holds(ref)
		if held != nil && held.Digest == r.Digest || Ignored(r) {
			continue
		}
		entry := &Entry{Resource: r, Previous: held, Withholds: t.started && u.Type == resource.CDS}
		if earlier := t.entries[ref]; earlier != nil {
			entry.Previous = earlier.Previous
		}
		for _, needed := range r.Refs {
			// Routes and Secrets are shared with whatever else names them, and endpoints are not. But a
			// subscriber that is told to ask for endpoints may be sent them before its first Clusters.
			has := client.Holds(needed) != nil
			needsOwn := needed.Type == resource.EDS && (!firstClusters || held != nil)
			if client.Asks(needed) && (needsOwn || !has && slices.Contains(awaited, needed.Type)) {
				entry.Awaits, asksAgain = append(entry.Awaits, needed), asksAgain || has
			}
		}
		t.undo[ref], t.entries[ref] = t.entries[ref], entry
	}
	for ref, entry := range t.entries {
		if ref.Type == u.Type && (u.Whole && !listed[ref.Name] || slices.Contains(u.Removed, ref.Name)) {
			t.undo[ref] = entry
			delete(t.entries, ref)
		}
	}
	return asksAgain
}

// Reject undoes the latest update of a type, but for the names that were applied nonetheless.
// Whatever waited for that type gives up, and is used without it.
func (t *Tracker) Reject(typ string, applied func(name string) bool) {
	defer t.sweep()
	t.stopAwaiting(func(ref resource.Ref) bool { return ref.Type == typ })
	for ref, earlier := range t.undo {
		if ref.Type != typ || applied(ref.Name) {
			continue
		}
		if delete(t.entries, ref); earlier != nil {
			t.entries[ref] = earlier
		}
	}
}

// TimeOut ends the waits that initial_fetch_timeout has ended.
func (t *Tracker) TimeOut(ended func(*Entry) bool) {
	maps.DeleteFunc(t.entries, func(_ resource.Ref, entry *Entry) bool { return ended(entry) })
	t.sweep()
}

func (t *Tracker) stopAwaiting(over func(resource.Ref) bool) {
	for _, entries := range []map[resource.Ref]*Entry{t.entries, t.undo} {
		for _, entry := range entries {
			if entry != nil {
				entry.Awaits = slices.DeleteFunc(entry.Awaits, over)
			}
		}
	}
}

func (t *Tracker) sweep() {
	maps.DeleteFunc(t.entries, func(_ resource.Ref, entry *Entry) bool { return len(entry.Awaits) == 0 })
	t.started = t.started || t.sawClusters && !t.HasClusters()
}

// HasClusters reports whether any Cluster is warming.
func (t *Tracker) HasClusters() bool {
	for ref := range t.entries {
		if ref.Type == resource.CDS {
			return true
		}
	}
	return false
}

// Withholds reports whether the client keeps back its reply to CDS.
func (t *Tracker) Withholds() bool {
	for _, entry := range t.entries {
		if entry.Withholds {
			return true
		}
	}
	return false
}

// Entries lists what is warming, Clusters first.
func (t *Tracker) Entries() []*Entry {
	return slices.SortedFunc(maps.Values(t.entries), func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Name, b.Name))
	})
}
