package why

import (
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// storeSubjects is each Pod as the informer has it, which is one more side of the object.
func (c cluster) storeSubjects() []subject {
	informer := c.Informers["pods"]
	keys := slices.Collect(maps.Keys(informer.Entries))
	// Wrong entries are listed first, so if there are few, a Pod that is not listed is right.
	unlistedAreRight := informer.Synced && informer.Wrong <= state.SampleSize
	for _, object := range c.objects {
		if unlistedAreRight && object.Resource == "pods" {
			keys = append(keys, object.Namespace+"/"+object.Name)
		}
	}
	for _, index := range informer.Indices {
		for _, misfiled := range index.Misfiled {
			keys = append(keys, misfiled.Key)
		}
	}
	slices.Sort(keys)
	var found []subject
	for _, key := range slices.Compact(keys) {
		found = append(found, c.about("pods", "pod/"+state.ShortKey(key), func() []Finding {
			findings := explainEntry(informer, key, c.Code.Crash != "")
			if _, listed := informer.Entries[key]; !listed && unlistedAreRight {
				findings = []Finding{inSync(i18n.T("the informer's store has the server's resourceVersion, %s, unedited.", c.objects["pod/"+state.ShortKey(key)].ResourceVersion))}
			}
			return append(findings, explainBuckets(informer, key)...)
		}))
	}
	return found
}

func explainEntry(informer state.Informer, key string, crashed bool) []Finding {
	switch entry := informer.Entries[key]; entry.Status {
	case state.EntryMutated:
		return []Finding{{
			ID: "mutated", Cause: i18n.T("the store's own object was edited"),
			Evidence: i18n.T("it has changed since the informer stored resourceVersion %s, and no watch event changed it.", entry.Store.ResourceVersion),
			Repair:   i18n.T("edit a DeepCopy, never what the store returns. The next change to the Pod replaces this entry."),
		}}
	case state.EntryLost:
		return []Finding{{
			ID: "key-collision", Cause: i18n.T("the store's KeyFunc does not give it a key of its own"),
			Evidence: i18n.T("its key is %q, and a change to another object with that key replaced or removed it.", entry.Key),
			Repair:   i18n.T("key objects by namespace and name, as cache.MetaNamespaceKeyFunc does."),
		}}
	case state.EntryMissing, state.EntryStale, state.EntryDeleted:
		return []Finding{explainLag(informer, entry, crashed)}
	case state.EntryInSync:
		return []Finding{inSync(i18n.T("the informer's store has the server's resourceVersion, %s, unedited.", entry.Store.ResourceVersion))}
	}
	return nil
}

func explainLag(informer state.Informer, entry state.Entry, crashed bool) Finding {
	finding := Finding{Evidence: i18n.T("the server has resourceVersion %s, and the store %s.", entry.Server.ResourceVersion, entry.Store.ResourceVersion)}
	switch entry.Status {
	case state.EntryMissing:
		finding.Evidence = i18n.T("the server has it, and the store does not.")
	case state.EntryDeleted:
		finding.Evidence = i18n.T("the store has it, and the server no longer does.")
	}
	if informer.Watch.Held {
		finding.Repair = "watch release pods"
	} else {
		finding.Repair = i18n.T("none is needed; the events are on their way.")
	}
	switch {
	case crashed:
		finding.ID, finding.Cause, finding.Repair = "informer-stopped", i18n.T("the informer ended with its process"), "code restart"
	case !informer.Synced:
		finding.ID, finding.Cause = "not-synced", i18n.T("the first list has not arrived in full, so the store is still empty")
	case informer.Watch.Listing:
		finding.ID, finding.Cause = "relisting", i18n.T("the informer is listing again, and keeps its old store until the list is complete")
	case informer.Watch.Held:
		finding.ID, finding.Cause = "watch-held", i18n.T("the lab is holding the watch; events not delivered: %d", informer.Watch.Behind)
	default:
		finding.ID, finding.Cause = "lagging", i18n.T("the store lags the server")
	}
	return finding
}

func explainBuckets(informer state.Informer, key string) []Finding {
	var findings []Finding
	for _, name := range slices.Sorted(maps.Keys(informer.Indices)) {
		for _, misfiled := range informer.Indices[name].Misfiled {
			if misfiled.Key != key {
				continue
			}
			finding := Finding{
				ID: "misfiled", Cause: i18n.T("index %s has it in the wrong bucket, %q", name, misfiled.Value),
				Evidence: i18n.T("the Indexer finds a key's old bucket by running the IndexFunc on the stored object, and that object no longer gives %q.", misfiled.Value),
				Repair:   i18n.T("stop editing cached objects. Only a relist rebuilds the index; run: watch expire pods"),
			}
			if misfiled.Dangling {
				finding.ID, finding.Cause = "dangling", i18n.T("index %s still has its key in the bucket %q, so ByIndex returns a nil element", name, misfiled.Value)
				finding.Evidence = i18n.T("the object was edited in the store, so its deletion took the key out of another bucket.")
			}
			findings = append(findings, finding)
		}
	}
	return findings
}
