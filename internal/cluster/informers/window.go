package informers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/model/state"
)

// selection is what index show asked for. Its zero value is the first page of everything.
type selection struct {
	filter string
	page   int
}

// Show selects the window of each store. A page that does not exist gives the nearest.
func (in *Dumps) Show(filter string, page int) {
	in.store.Update(func() { in.selection = selection{filter: filter, page: page} })
}

func (s selection) window(pairs []pair) (state.Window, []pair) {
	matching := pairs
	if s.filter != "" {
		matching = slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return !s.matches(p) })
	}
	window := state.Window{Filter: s.filter, Matching: len(matching), Pages: max(1, (len(matching)+state.PageSize-1)/state.PageSize)}
	window.Page = min(max(s.page, 1), window.Pages)
	first := (window.Page - 1) * state.PageSize
	shown := slices.Clone(matching[first:min(first+state.PageSize, len(matching))])
	if window.Pages == 1 {
		// Rows then keep their places as they go wrong and come right.
		slices.SortFunc(shown, byKey)
	}
	for _, p := range shown {
		window.Keys = append(window.Keys, p.key)
	}
	return window, shown
}

func (s selection) matches(p pair) bool {
	if strings.Contains(p.key, s.filter) || p.item != nil && s.inLabels(p.item.Labels) {
		return true
	}
	return p.server != nil && p.status != state.EntryInSync && s.inLabels(p.server.GetLabels())
}

func (s selection) inLabels(labels map[string]string) bool {
	for name, value := range labels {
		if strings.Contains(name+"="+value, s.filter) {
			return true
		}
	}
	return false
}

// windowBuckets lists the buckets that hold any of keys, or a key without an
// object, which no page would otherwise show. Each bucket's keys are sorted.
func windowBuckets(index string, buckets map[string][]string, keys []string, misfiled []state.Misfiled) []state.Bucket {
	keys = slices.Clone(keys)
	for _, m := range misfiled {
		if m.Dangling && len(keys) < 2*state.PageSize {
			keys = append(keys, m.Key)
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)

	var shown []state.Bucket
	for value, members := range buckets {
		bucket := state.Bucket{Index: index, Value: value, Size: len(members)}
		for _, key := range keys {
			if _, member := slices.BinarySearch(members, key); member {
				bucket.Keys = append(bucket.Keys, key)
			}
		}
		if len(bucket.Keys) > 0 {
			shown = append(shown, bucket)
		}
	}
	slices.SortFunc(shown, func(a, b state.Bucket) int { return cmp.Compare(a.Value, b.Value) })
	return shown
}
