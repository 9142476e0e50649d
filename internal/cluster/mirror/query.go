package mirror

import (
	"context"
	"iter"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/lab/wire"
)

// catchUpLimit bounds the wait for a write that the mirror will never see, such
// as one whose CRD is deleted meanwhile.
const catchUpLimit = 10 * time.Second

var scope = fields.ParseSelectorOrDie(wire.Scope)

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

	ctx, cancel := patience.WithLimit(ctx, catchUpLimit, nil)
	defer cancel()
	_ = m.store.Await(ctx, func() bool {
		c := m.collections[resource.Resource]
		if c == nil || c.resource.Group != resource.Group {
			return true
		}
		if gone {
			return c.objects[key] == nil || c.objects[key].GetUID() != reply.GetUID()
		}
		return c.seen >= Revision(reply.GetResourceVersion())
	})
	// Here, and not on the watch event, so that the write comes first on the timeline.
	if resource.Resource == instancesResource {
		m.store.Record(m.wakeWaiters)
	}
}

// The caller of each method below holds the store's lock.

// Unsettled says what the mirror is waiting for, or returns "".
func (m *Mirror) Unsettled() string {
	for name, c := range m.collections {
		if !c.synced {
			return i18n.T("the lab has not yet listed %s", name)
		}
	}
	return m.unfollowedCustom()
}

// Follows reports whether the mirror has listed a resource, given its plural name.
func (m *Mirror) Follows(resource string) bool {
	return m.collections[resource] != nil && m.collections[resource].synced
}

// LastChange is the resourceVersion that an informer on resource must reach.
func (m *Mirror) LastChange(resource string) uint64 {
	if c := m.collections[resource]; c != nil {
		return c.changed
	}
	return 0
}

// Objects yields the objects of a resource with their keys, in no order.
func (m *Mirror) Objects(resource string) iter.Seq2[string, metav1.Object] {
	return func(yield func(string, metav1.Object) bool) {
		if c := m.collections[resource]; c != nil {
			for key, o := range c.objects {
				if !yield(key, o.Unstructured) {
					return
				}
			}
		}
	}
}
