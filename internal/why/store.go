package why

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
)

func storeSubjects(s *state.State) []subject {
	informer := s.Informers["pods"]
	keys := slices.Collect(maps.Keys(informer.Entries))
	for _, index := range informer.Indices {
		for _, misfiled := range index.Misfiled {
			keys = append(keys, misfiled.Key)
		}
	}
	slices.Sort(keys)
	var found []subject
	for _, key := range slices.Compact(keys) {
		found = append(found, subject{
			names:   []string{key, strings.TrimPrefix(key, "default/")},
			explain: func() []Finding { return explainKey(informer, key) },
		})
	}
	return found
}

func explainKey(informer state.Informer, key string) []Finding {
	var findings []Finding
	switch entry := informer.Entries[key]; entry.Status {
	case state.EntryMutated:
		findings = append(findings, Finding{
			ID: "mutated", Cause: i18n.T("the store's own object was edited"),
			Evidence: i18n.T("it has changed since the informer stored resourceVersion %s, and no watch event changed it.", entry.Store.ResourceVersion),
			Repair:   i18n.T("edit a DeepCopy, never what the store returns. The next change to the Pod replaces this entry."),
		})
	case state.EntryMissing, state.EntryStale, state.EntryDeleted:
		findings = append(findings, Finding{
			ID: "lagging", Cause: i18n.T("the store lags the server"),
			Evidence: i18n.T("the server has resourceVersion %q, and the store %q.", entry.Server.ResourceVersion, entry.Store.ResourceVersion),
			Repair:   i18n.T("let the informer's watch deliver its events."),
		})
	}
	for _, name := range slices.Sorted(maps.Keys(informer.Indices)) {
		for _, misfiled := range informer.Indices[name].Misfiled {
			if misfiled.Key == key {
				findings = append(findings, Finding{
					ID: "misfiled", Cause: i18n.T("index %s has it in the wrong bucket, %q", name, misfiled.Value),
					Evidence: i18n.T("the Indexer finds a key's old bucket by running the IndexFunc on the stored object, and that object no longer gives %q.", misfiled.Value),
					Repair:   i18n.T("stop editing cached objects. Only a relist rebuilds the index; run: code restart"),
				})
			}
		}
	}
	return findings
}
