package mirror

import (
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// catchUpLimit bounds the wait for a write that the mirror will never see, such
// as one whose CRD is deleted meanwhile.
const catchUpLimit = 10 * time.Second

var scope = fields.ParseSelectorOrDie(wire.Scope)

// unasked is the kinds that a write does not make the mirror follow: they would only be in the way.
var unasked = []string{"namespaces", "events", "leases"}

// CatchUp returns once the mirror shows the effect of a write, given the object
// in its reply. The gate calls it before it lets the writer go on, so the state
// is never behind what any actor has done.
func (m *Mirror) CatchUp(ctx context.Context, resource schema.GroupResource, reply *unstructured.Unstructured, deleted bool) {
	if !scope.Matches(fields.Set{"metadata.namespace": reply.GetNamespace(), "metadata.name": reply.GetName()}) {
		return
	}
	// The write that takes the last finalizer off a dying object deletes it.
	grace := reply.GetDeletionGracePeriodSeconds()
	dying := reply.GetDeletionTimestamp() != nil
	gone := deleted && !dying || dying && len(reply.GetFinalizers()) == 0 && (grace == nil || *grace == 0)
	key := strings.TrimPrefix(reply.GetNamespace()+"/"+reply.GetName(), "/")

	id := resource.String()
	if !slices.Contains(unasked, resource.Resource) {
		m.store.Locked(func() { m.follow(id) })
	}
	ctx, cancel := patience.WithLimit(ctx, catchUpLimit, nil)
	defer cancel()
	_ = m.store.Await(ctx, func() bool {
		c := m.collections[id]
		if c == nil || c.failure != "" {
			return true
		}
		if gone {
			return c.synced && (c.objects[key] == nil || c.objects[key].GetUID() != reply.GetUID())
		}
		return c.seen >= Revision(reply.GetResourceVersion())
	})
}

// Follow returns once the mirror has listed the kinds that a name stands for, or has failed to.
func (m *Mirror) Follow(ctx context.Context, name string) {
	var named []state.Kind
	m.store.Locked(func() {
		named = state.KindsNamed(m.kinds, name)
		for _, kind := range named {
			m.follow(kind.ID())
		}
	})
	ctx, cancel := patience.WithLimit(ctx, catchUpLimit, nil)
	defer cancel()
	_ = m.store.Await(ctx, func() bool { // the state says which kinds are watched
		return !slices.ContainsFunc(named, func(kind state.Kind) bool { return m.collections[kind.ID()].listing() })
	})
}

func (c *collection) listing() bool { return c != nil && !c.synced && c.failure == "" }

// The caller of each method below holds the store's lock.

// Unsettled says what the mirror is waiting for, or returns "".
func (m *Mirror) Unsettled() string {
	for id, c := range m.collections {
		if c.listing() {
			return i18n.T("the lab has not yet listed %s", m.kinds[id].Resource)
		}
	}
	return m.establishing()
}

// Observe shows an observer the objects that a kind has, and from then on each change.
func (m *Mirror) Observe(id string, observe Observer) {
	m.observers[id] = append(m.observers[id], observe)
	if c := m.collections[id]; c != nil {
		for _, o := range c.objects {
			observe(o.Unstructured, false)
		}
	}
}

// find also takes a bare plural, as a host names its informer. Of two, it means the older.
func (m *Mirror) find(resource string) (found *collection) {
	if c := m.collections[resource]; c != nil {
		return c
	}
	for id, c := range m.collections {
		if m.kinds[id].Resource == resource && (found == nil || c.number < found.number) {
			found = c
		}
	}
	return found
}

// Follows reports whether the mirror has listed a resource.
func (m *Mirror) Follows(resource string) bool {
	c := m.find(resource)
	return c != nil && c.synced
}

// LastChange is the resourceVersion that an informer on resource must reach.
func (m *Mirror) LastChange(resource string) uint64 {
	if c := m.find(resource); c != nil {
		return c.changed
	}
	return 0
}

// Object returns the one with a namespace/name, or nil. It must not be modified.
func (m *Mirror) Object(resource, key string) *unstructured.Unstructured {
	if c := m.find(resource); c != nil && c.objects[key] != nil {
		return c.objects[key].Unstructured
	}
	return nil
}

// Objects yields the objects of a resource with their keys, in no order.
func (m *Mirror) Objects(resource string) iter.Seq2[string, metav1.Object] {
	return func(yield func(string, metav1.Object) bool) {
		if c := m.find(resource); c != nil {
			for key, o := range c.objects {
				if !yield(key, o.Unstructured) {
					return
				}
			}
		}
	}
}
