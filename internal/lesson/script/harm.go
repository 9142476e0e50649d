package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/lab/wire"
)

// invariants each say what the code has done that no exercise asks for, or return "".
var invariants = []struct {
	check  string
	breach func(*state.State) string
}{
	{verdict.CheckSharedUntouched, storeWritten},
	{verdict.CheckSharedUntouched, snapshotEdited},
	{verdict.CheckKeepsTheRest, typeDropped},
}

// harm returns the first breach of an invariant that the lesson requires, or nil.
func harm(lesson *course.Lesson, s *state.State) *Failure {
	for _, invariant := range invariants {
		if !lesson.Requires(invariant.check) {
			continue
		}
		if observed := invariant.breach(s); observed != "" {
			return &Failure{Standard: invariant.check, Observed: []string{observed}}
		}
	}
	return nil
}

func storeWritten(s *state.State) string {
	for _, event := range s.Events {
		switch event.Kind {
		case wire.NoteStoreEdit:
			return i18n.T("%s was edited while it was in the informer's store of %s", Code(event.Subject), event.Gist)
		case wire.NoteStoreWrite:
			return i18n.T("the code called %s on the informer's store of %s", Code(event.Gist), event.Subject)
		}
	}
	for _, resource := range sortedKeys(s.Informers) {
		entries := s.Informers[resource].Entries
		for _, key := range sortedKeys(entries) {
			if entries[key].Status == state.EntryMutated {
				return i18n.T("%s in the informer's store of %s is no longer what the watch delivered", Code(key), resource)
			}
		}
	}
	return ""
}

func snapshotEdited(s *state.State) string {
	if len(s.Mutations) == 0 {
		return ""
	}
	m := s.Mutations[0]
	return i18n.T("%s %s was edited after it had been published", m.Type, Code(m.Name))
}

func typeDropped(s *state.State) string {
	for _, event := range s.Events {
		if event.Kind == wire.NoteTypeDropped {
			return i18n.T("the snapshot for %s has no %s, though it should", Code(event.Subject), event.Gist[strings.LastIndex(event.Gist, ".")+1:])
		}
	}
	if len(s.Publishes) == 0 || !strings.HasPrefix(s.Command.Line, "xds move ") || s.Command.Error != "" {
		return ""
	}
	move := s.Publishes[len(s.Publishes)-1]
	for _, typ := range sortedKeys(move.Before) {
		if before, after := move.Before[typ].Count, move.After[typ].Count; after < before {
			return i18n.T("the snapshot for %s had %d of %s, and now has %d", Code(move.Key), before, typ, after)
		}
	}
	return ""
}

// bystanderFields are the arguments of object patch that give an object someone else's fields.
func bystanderFields(object state.Object, s *state.State) []string {
	const name = apigate.Bystander
	fields := []string{"metadata.labels." + name + "=kept", "metadata.annotations." + name + "=kept"}
	// Where the lab plays the Pods, a change of their template would be a rollout.
	if object.Kind != "Deployment" || slices.Contains(s.Parts, state.PartGateway) {
		return fields
	}
	pod := object.Body
	for _, field := range []string{"spec", "template", "spec"} {
		pod = pod.GetFields()[field].GetStructValue()
	}
	containers := pod.GetFields()["containers"].GetListValue().AsSlice()
	for _, container := range containers {
		if container, ok := container.(map[string]any); ok {
			variables, _ := container["env"].([]any)
			container["env"] = append(variables, map[string]any{"name": name, "value": "kept"})
		}
	}
	containers = append(containers, map[string]any{"name": name, "image": "cplab.local/idle:1"})
	return append(fields, "spec.template.spec.containers="+state.JSONText(containers))
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
