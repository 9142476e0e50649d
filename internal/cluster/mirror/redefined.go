package mirror

import (
	"context"
	"maps"
	"strings"

	"github.com/cplab/cplab/internal/base/patience"
)

// Redefined lists a CRD's objects again, once the mirror has seen the CRDs up to
// resourceVersion. A new schema changes what a read of an old object returns, and
// no watch event says so.
func (m *Mirror) Redefined(ctx context.Context, name, resourceVersion string) {
	ctx, cancel := patience.WithLimit(ctx, catchUpLimit, nil)
	defer cancel()
	crds := func() *collection { return m.collections[CRDs.Resource] }
	_ = m.store.Await(ctx, func() bool { return crds().seen >= Revision(resourceVersion) })

	plural, _, _ := strings.Cut(name, ".")
	m.store.Update(func() {
		crd, old := crds().objects[name], m.collections[plural]
		if crd == nil || old == nil {
			return
		}
		m.unfollowCustom(crd)
		m.followCustom(crd)
		if renewed := m.collections[plural]; renewed != nil {
			renewed.objects = maps.Clone(old.objects) // to be shown until the list arrives
		}
	})
	_ = m.store.Await(ctx, func() bool { return m.Unsettled() == "" }) // the barrier reports a list that is late
}
