package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/why"
	"github.com/cplab/cplab/lab/api"
)

// drawOwners shows each object under its owner, and then the registry. Its focus
// is objects whose absence is worth a line, as KIND/NAME, or "registry" for just the
// instances and their registrations.
func drawOwners(f frame) []string {
	if slices.Contains(f.focus, "registry") {
		return f.registrations()
	}
	tree := ownerTree{frame: f, children: map[string][]string{}, drawn: map[string]bool{}}
	var roots, owned []string
	for _, key := range sortedKeys(f.Objects) {
		owners := f.Objects[key].Owners
		if i := slices.IndexFunc(owners, func(o state.Owner) bool { return o.Status == state.OwnerFound }); i >= 0 {
			tree.children[owners[i].Key] = append(tree.children[owners[i].Key], key)
			owned = append(owned, key)
		} else {
			roots = append(roots, key)
		}
	}
	// Objects that own each other in a circle are under no root.
	for _, key := range append(roots, owned...) {
		// A whole cluster has objects of its own, which would only be in the way.
		object := f.Objects[key]
		if f.isCustom(key) || object.Kind == "Deployment" || object.Kind == "Secret" || object.Deleting || len(object.Owners)+len(tree.children[key]) > 0 {
			tree.add(key, "", "")
		}
	}
	if len(tree.rows) == 0 {
		return draw.Stack(f.note(i18n.T("There is no custom object, and nothing has an owner.")), f.registryLines(), f.gateLines())
	}
	table := draw.Table(f.width, append([][]string{draw.Heading(i18n.T("OBJECT"), "UID", "gen", "observed", "rv", "finalizers")}, tree.rows...)...)
	lines := table[:1:1]
	for i, row := range table[1:] {
		lines = append(append(lines, row), tree.notes[i]...)
	}
	for _, key := range f.focus {
		if _, exists := f.Objects[key]; !exists {
			lines = append(lines, draw.Safe(key)+"  "+draw.Bad(i18n.T("DOES NOT EXIST")))
		}
	}
	return draw.Stack(lines, f.registryLines(), f.gateLines())
}

// isCustom reports whether a CRD defines an object's kind.
func (f frame) isCustom(key string) bool { return f.Kinds[f.Objects[key].Resource].Custom }

// ownerTree collects a row for each object, and the lines that go under it.
type ownerTree struct {
	frame
	children map[string][]string
	drawn    map[string]bool
	rows     [][]string
	notes    [][]string
}

func (t *ownerTree) add(key, branch, indent string) {
	if t.drawn[key] {
		return
	}
	t.drawn[key] = true
	object, children := t.Objects[key], t.children[key]
	observed := ""
	if t.isCustom(key) {
		observed = fmt.Sprint(object.ObservedGeneration)
	}
	var finalizers []string
	for _, finalizer := range object.Finalizers {
		finalizers = append(finalizers, strings.TrimPrefix(finalizer, api.GroupVersion.Group+"/"))
	}
	t.rows = append(t.rows, []string{
		branch + draw.Safe(key), shortUID(object.UID), fmt.Sprint(object.Generation), observed, object.ResourceVersion, orDash(strings.Join(finalizers, ",")),
	})
	margin := indent + "   "
	if len(children) > 0 {
		margin = indent + "│  "
	}
	var notes []string
	for _, note := range objectNotes(object, t.isCustom(key)) {
		notes = append(notes, margin+note)
	}
	t.notes = append(t.notes, notes)
	for i, child := range children {
		if i == len(children)-1 {
			t.add(child, indent+"└─ ", indent+"   ")
		} else {
			t.add(child, indent+"├─ ", indent+"│  ")
		}
	}
}

func objectNotes(object state.Object, custom bool) []string {
	var notes []string
	if object.Deleting {
		notes = append(notes, draw.Notable(i18n.T("BEING DELETED")))
	}
	for _, key := range sortedKeys(object.Annotations) {
		if name, ours := strings.CutPrefix(key, api.GroupVersion.Group+"/"); ours {
			notes = append(notes, draw.Dim(draw.Safe(name+": "+shortUIDs(object.Annotations[key]))))
		}
	}
	for _, name := range why.Ailing(object.Conditions) {
		if condition := object.Conditions[name]; custom {
			notes = append(notes, draw.Notable(draw.Safe(name+"="+condition.Status+": "+condition.Reason)))
		}
	}
	for _, owner := range object.Owners {
		named := i18n.T("owner %s %s, UID %s", draw.Safe(owner.Kind), draw.Safe(owner.Name), shortUID(owner.UID))
		switch owner.Status {
		case state.OwnerUnknown:
			notes = append(notes, draw.Dim(named))
		case state.OwnerGone:
			notes = append(notes, draw.Bad(i18n.T("%s: GONE", named)))
		case state.OwnerReplaced:
			notes = append(notes, draw.Bad(i18n.T("%s: ANOTHER HAS ITS NAME", named)))
		case state.OwnerElsewhere:
			notes = append(notes, draw.Bad(i18n.T("%s: IN ANOTHER NAMESPACE", named)))
		}
	}
	return notes
}

// withoutRepeatedEntries drops each registration that changed nothing, since a program may repeat one in every round.
func withoutRepeatedEntries(events []state.Event) []state.Event {
	registered := map[string]string{} // the UID, by name
	return slices.DeleteFunc(slices.Clone(events), func(event state.Event) bool {
		if event.Source != state.SourceRegistry {
			return false
		}
		uid, known := registered[event.Gist]
		if delete(registered, event.Gist); event.Kind != "registered" {
			return false
		}
		registered[event.Gist] = event.Version
		return known && uid == event.Version
	})
}

// registryLines shows what the registry has done, and sets its entries beside the instances.
func (f frame) registryLines() []string {
	const shown = 4
	var history [][]string
	for _, event := range withoutRepeatedEntries(f.Events) {
		if event.Source == state.SourceRegistry {
			history = append(history, []string{describeRegistryEvent(event), draw.Safe(event.Gist), shortUID(event.Version)})
		}
	}
	if len(history)+len(f.Registry.Entries) == 0 {
		return nil
	}
	rows := append([][]string{draw.Heading(i18n.T("THE REGISTRY"), i18n.T("NAME"), "UID")}, history[max(0, len(history)-shown):]...)

	registered := map[string]bool{}
	for _, name := range sortedKeys(f.Registry.Entries) {
		entry := f.Registry.Entries[name]
		verdict := ""
		if slices.ContainsFunc(f.Registry.Pending, func(removal state.Removal) bool { return removal.Name == name }) {
			verdict = draw.Notable(i18n.T("TO BE REMOVED"))
		} else if f.Instances[shortKey(entry.Instance)].UID != entry.UID {
			verdict = draw.Bad(i18n.T("LEFT BEHIND"))
		}
		registered[entry.UID] = true
		rows = append(rows, []string{draw.Strong(i18n.T("has now")), draw.Safe(name), shortUID(entry.UID), verdict})
	}
	lines := draw.Table(f.width, rows...)
	for _, name := range sortedKeys(f.Instances) {
		if uid := f.Instances[name].UID; !registered[uid] && !f.Objects["gatewayinstance/"+name].Deleting {
			lines = append(lines, draw.Bad(i18n.T("%s, UID %s, is NOT REGISTERED", draw.Safe(name), shortUID(uid))))
		}
	}
	return lines
}

func describeRegistryEvent(event state.Event) string {
	switch {
	case event.Kind == "registered":
		return i18n.T("registered")
	case event.Kind == "accepted":
		return i18n.T("promised to remove")
	case event.Kind == "removed" && event.Failed:
		return draw.Bad(i18n.T("removed THE WRONG ONE"))
	case event.Kind == "removed":
		return i18n.T("removed")
	}
	return draw.Bad(i18n.T("failed, %d", event.Status))
}

// shortUID is enough of a UID to tell the objects of one lab apart.
func shortUID(uid string) string { return draw.Safe(uid[:min(len(uid), 8)]) }
