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
	implicit   bool // it has asked for everything by naming nothing, and that still stands
	accepted   string
	holds      byName // those that are warming included
	ignored    byName
	unanswered []*response // oldest first
	refused    []string    // by the last NACK, if the rest of that update was applied
	// These are holds as it was before an update whose reply is kept back, and before
	// updates that were applied in part. They are nil if there is none.
	beforeWithheld, lastAccepted byName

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
	fresh     state.Afresh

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
	if len(sub.holds)+len(first.initial) > 0 {
		sub.ignored, sub.lastAccepted = maps.Clone(before.ignored), before.lastAccepted
	}
	for name, version := range first.initial {
		sub.accepted, sub.holds[name] = before.accepted, before.holds[name]
		if sub.holds[name] == nil && before.ignored[name] != nil {
			delete(sub.holds, name)
		} else if sub.holds[name] == nil {
			sub.holds[name] = &resource.Resource{Type: first.typ, Name: name, Digest: digestOf(version)}
		}
	}
	sub.acked = sub.accepted
}

// digestOf shortens a Delta version, the same SHA-256, to a resource's Digest.
func digestOf(deltaVersion string) string {
	return deltaVersion[:min(len(deltaVersion), len(resource.Digest(nil)))]
}

// subscribe takes in what a request asks for, and reports whether that has changed.
func (sub *subscription) subscribe(r *request, delta bool) (renamed bool) {
	names := slices.Clone(r.names)
	if delta {
		dropped := slices.Sorted(slices.Values(r.dropped))
		names = slices.DeleteFunc(append(names, sub.names...), func(name string) bool { return listed(dropped, name) })
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if renamed = !slices.Equal(names, sub.names); renamed {
		sub.names, sub.repeats = names, 0
	}
	// A first request that names nothing asks for everything. Naming something ends that on a
	// state-of-the-world stream. Under Delta it only adds to it, until "*" is dropped.
	sub.implicit = sub.implicit || sub.arrived == 1 && len(names) == 0
	if delta && slices.Contains(r.dropped, "*") || !delta && len(names) > 0 {
		sub.implicit = false
	}
	sub.wildcard = sub.implicit || listed(names, "*")
	maps.DeleteFunc(sub.holds, func(name string, _ *resource.Resource) bool { return !sub.wants(name) })
	return renamed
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

func (sub *subscription) accept(s *stream, r *response) {
	sub.accepted, sub.refused, sub.lastAccepted, sub.beforeWithheld = r.version, nil, nil, nil
	sub.apply(s, r, nil)
}

// apply takes in a response, but for the resources that the client has refused, which are sorted.
func (sub *subscription) apply(s *stream, r *response, refused []string) {
	before := sub.holds
	if !s.delta && resource.FullState(r.typ) {
		sub.holds, sub.ignored = byName{}, nil
	}
	for _, name := range r.removed {
		delete(sub.holds, name)
		delete(sub.ignored, name)
	}
	for _, one := range r.resources {
		delete(sub.ignored, one.Name)
		taken := one
		if s.ignores(one) {
			if sub.ignored == nil {
				sub.ignored = byName{}
			}
			sub.ignored[one.Name], taken = one, before[one.Name]
		} else if listed(refused, one.Name) {
			taken = before[one.Name]
		}
		if taken != nil && sub.wants(one.Name) {
			sub.holds[one.Name] = taken
		}
	}
}

// differs compares content, since equal versions prove nothing.
func (s *stream) differs(typ string, holds, cached byName) bool {
	inBoth := 0
	for name, r := range cached {
		held := holds[name]
		if held != nil {
			inBoth++
		}
		if (held == nil && !s.ignores(r) || held != nil && held.Digest != r.Digest) && s.types[typ].wants(name) {
			return true
		}
	}
	return (s.delta || resource.FullState(typ)) && inBoth < len(holds)
}
