package gate

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

type byName = map[string]*resource.Resource

// subscriptions is keyed by type.
type subscriptions map[string]*subscription

// subscription is one type on one stream.
type subscription struct {
	// What is true of the client, as of its last request to reach the gate.
	names      []string // sorted
	wildcard   bool
	everNamed  bool // after which an empty list no longer means everything
	accepted   string
	holds      byName
	unanswered []*response // oldest first

	// What the control plane has been told.
	acked     string
	claimed   string // the version_info of the last request
	confirmed byName
	rejection string
	nacks     int

	// What the client has been sent.
	last      *response
	repeats   int // how often in a row last has been sent again
	askedWith string
	sentSeq   int64
	traffic   state.Traffic

	arrived, requests int             // requests that have reached the gate, and passed it
	received          int             // responses that have reached the gate
	answerDue         context.Context // see awaitAnswer; nil once it has come
}

// resume works out what a client that reconnects still has.
func (sub *subscription) resume(first *request, previous subscriptions) {
	before := cmp.Or(previous[first.typ], &subscription{})
	sub.accepted = first.version
	if first.version != "" && first.version == before.accepted {
		maps.Copy(sub.holds, before.holds)
	}
	for name, version := range first.initial {
		sub.accepted, sub.holds[name] = before.accepted, before.holds[name]
		if sub.holds[name] == nil {
			sub.holds[name] = &resource.Resource{Type: first.typ, Name: name, Digest: digestOf(version)}
		}
	}
	sub.acked = sub.accepted
}

// digestOf shortens a Delta version, the same SHA-256, to a resource's Digest.
func digestOf(deltaVersion string) string {
	return deltaVersion[:min(len(deltaVersion), len(resource.Digest(nil)))]
}

func (sub *subscription) subscribe(r *request, delta bool) {
	names := slices.Clone(r.names)
	if delta {
		dropped := slices.Sorted(slices.Values(r.dropped))
		names = slices.DeleteFunc(append(names, sub.names...), func(name string) bool { return listed(dropped, name) })
	}
	slices.Sort(names)
	if names = slices.Compact(names); !slices.Equal(names, sub.names) {
		sub.names, sub.repeats = names, 0
	}
	sub.everNamed = sub.everNamed || len(names) > 0
	sub.wildcard = !sub.everNamed || listed(names, "*")
	maps.DeleteFunc(sub.holds, func(name string, _ *resource.Resource) bool { return !sub.wants(name) })
}

func listed(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func (sub *subscription) wants(name string) bool { return sub.wildcard || listed(sub.names, name) }

// take returns the response that nonce replies to, or nil. A reply also settles
// every earlier response, since a client may answer only the newest.
func (sub *subscription) take(nonce string) *response {
	i := slices.IndexFunc(sub.unanswered, func(r *response) bool { return r.nonce == nonce })
	if i < 0 {
		return nil
	}
	answered := sub.unanswered[i]
	sub.unanswered = slices.Delete(sub.unanswered, 0, i+1)
	return answered
}

func (sub *subscription) accept(r *response, delta bool) {
	sub.accepted = r.version
	if !delta && resource.FullState(r.typ) {
		clear(sub.holds)
	}
	for _, name := range r.removed {
		delete(sub.holds, name)
	}
	for _, one := range r.resources {
		if sub.wants(one.Name) {
			sub.holds[one.Name] = one
		}
	}
}

// differsFrom compares content, since equal versions prove nothing.
func (sub *subscription) differsFrom(cached byName, absenceDeletes bool) bool {
	inBoth := 0
	for name, r := range cached {
		held := sub.holds[name]
		if held != nil {
			inBoth++
		}
		if (held == nil || held.Digest != r.Digest) && sub.wants(name) {
			return true
		}
	}
	return absenceDeletes && inBoth < len(sub.holds)
}
