package view

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// registrations sets each instance beside what the registry has for it, and says whether a
// finalizer still ties the two together.
func (f frame) registrations() []string {
	var rows [][]string
	registered := map[string]bool{}
	for name, entry := range f.Registry.Entries {
		key := state.ShortKey(entry.Instance)
		object := f.Objects["gatewayinstance/"+key]
		if object.UID != entry.UID {
			object = state.Object{}
		}
		registered[entry.UID] = true
		rows = append(rows, append(lifeOf(key, object), draw.Safe(shortUIDs(name)), f.registrationVerdict(name, object)))
	}
	for key, instance := range f.Instances {
		if !registered[instance.UID] {
			rows = append(rows, append(lifeOf(key, f.Objects["gatewayinstance/"+key]), "-"))
		}
	}
	lines := f.note(i18n.T("There is no instance, and no registration."))
	if len(rows) > 0 {
		slices.SortFunc(rows, slices.Compare)
		heading := draw.Heading("GatewayInstance", "", "finalizers", i18n.T("THE REGISTRY"), "")
		lines = draw.Table(f.width, slices.Insert(rows, 0, heading)...)
	}
	outside := f.gateLines()
	if f.Registry.Failing {
		outside = append(outside, draw.Notable(i18n.T("The registry is failing every request")))
	}
	for _, line := range f.queueLine() {
		outside = append(outside, shortUIDs(line))
	}
	return draw.Stack(lines, outside)
}

// lifeOf returns an instance's name, how far its deletion has come, and its finalizers.
func lifeOf(key string, object state.Object) []string {
	life := i18n.T("exists")
	if object.UID == "" {
		life = i18n.T("is gone")
	} else if object.Deleting {
		life = draw.Notable(i18n.T("BEING DELETED"))
	}
	return []string{draw.Safe(key), life, orDash(strings.ReplaceAll(strings.Join(object.Finalizers, ","), api.GroupVersion.Group+"/", ""))}
}

func (f frame) registrationVerdict(name string, object state.Object) string {
	switch {
	case slices.ContainsFunc(f.Registry.Pending, func(removal state.Removal) bool { return removal.Name == name }):
		return draw.Notable(i18n.T("TO BE REMOVED"))
	case object.UID == "":
		return draw.Bad(i18n.T("LEAKED"))
	case !slices.Contains(object.Finalizers, controller.Finalizer):
		return draw.Bad(i18n.T("UNGUARDED"))
	}
	return i18n.T("guarded")
}
