package mirror

import (
	"context"
	"maps"

	"github.com/cplab/cplab/internal/base/patience"
)

// Redefined lists a CRD's objects again, once the mirror has seen the CRDs up to
// resourceVersion. A new schema changes what a read of an old object returns, and
// no watch event says so.
func (m *Mirror) Redefined(ctx context.Context, name, resourceVersion string) {
	ctx, cancel := patience.WithLimit(ctx, catchUpLimit, nil)
	defer cancel()
	_ = m.store.Await(ctx, func() bool { return m.collections[CRDs.GroupResource().String()].seen >= Revision(resourceVersion) })

	m.store.Update(func() {
		old := m.collections[name]
		m.unfollow(name)
		m.follow(name)
		if renewed := m.collections[name]; renewed != nil && old != nil {
			renewed.objects, renewed.number = maps.Clone(old.objects), old.number // to be shown until the list arrives
		}
	})
	_ = m.store.Await(ctx, func() bool { return m.Unsettled() == "" }) // the barrier reports a list that is late
}
