package schedule

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/model/state"
)

// Calm reports whether the code has been free to finish its work: nothing is held,
// paused or being made to fail. Only then can two runs be compared.
func Calm(s *state.State) bool {
	for _, informer := range s.Informers {
		if informer.Watch.Held {
			return false
		}
	}
	if slices.ContainsFunc(s.Program.Watches, func(w state.ProgramWatch) bool { return w.Held }) {
		return false
	}
	return !s.Queue.Paused && len(s.Queue.Retries)+len(s.API.Rules)+len(s.API.Held) == 0 &&
		!s.Registry.Holding && !s.Registry.Failing && !s.Trace.Holding &&
		!slices.ContainsFunc(s.Streams, func(stream state.Stream) bool { return stream.Holding != "" })
}

// Facts is what the code has brought about, as values by their place in the state. It leaves
// out what depends on the way there, such as versions, UIDs and generated names.
type Facts map[string]string

// FactsOf returns those of a state.
func FactsOf(s *state.State) Facts {
	facts := Facts{}
	note := func(value any, format string, args ...any) { facts[fmt.Sprintf(format, args...)] = fmt.Sprint(value) }
	for kind, count := range s.Counts {
		// On a whole cluster, Kubernetes' own controllers make these from Deployments, in their own time.
		if (kind == "pod" || kind == "replicaset") && slices.Contains(s.Parts, state.PartController) {
			continue
		}
		note(count, "counts[%q]", kind)
	}
	for key, object := range s.Objects {
		generated := object.Body.GetFields()["metadata"].GetStructValue().GetFields()["generateName"] != nil
		if played := object.Kind == "Pod" && slices.Contains(s.Parts, state.PartGateway); generated || played {
			continue
		}
		note(object.Deleting, "objects[%q].deleting", key)
		note(slices.Sorted(slices.Values(object.Finalizers)), "objects[%q].finalizers", key)
		note(len(object.Owners), "objects[%q].owners.size()", key)
		for label, value := range object.Labels {
			if !slices.ContainsFunc(object.Owners, func(o state.Owner) bool { return strings.Contains(value, o.UID) }) {
				note(value, "objects[%q].labels[%q]", key, label)
			}
		}
	}
	for name, instance := range s.Instances {
		note(instance.Applied.Generation, "instances[%q].applied.generation", name)
		note(instance.Applied.Replicas, "instances[%q].applied.replicas", name)
		note(instance.Applied.Image, "instances[%q].applied.image", name)
		note(instance.ObservedGeneration, "instances[%q].observedGeneration", name)
		for kind, condition := range instance.Conditions {
			note(condition.Status, "instances[%q].conditions[%q].status", name, kind)
		}
	}
	for name, gateway := range s.Gateways {
		note(fmt.Sprintf("%q", gateway.Behind), "gateways[%q].behind", name)
	}
	for key, snapshot := range s.Snapshots {
		for typ, held := range snapshot.Types {
			note(held.Count, "snapshots[%q].types.%s.count", key, typ)
			for name, resource := range held.Resources {
				// A gateway's endpoints are Pods, which the lab names and addresses as they come.
				if len(s.Gateways) == 0 {
					note(resource.Targets, "snapshots[%q].types.%s.resources[%q].targets", key, typ, name)
				}
			}
		}
	}
	note(len(s.Registry.Entries), "registry.entries.size()")
	note(len(s.Queue.Retries), "queue.retries.size()")
	return facts
}

// Difference is a fact that a run lacks, or has with another value.
type Difference struct {
	Fact, Want, Got string
	Missing         bool
}

// Differences lists, in order, those of the facts that got does not share.
func (f Facts) Differences(got Facts) []Difference {
	var differences []Difference
	for _, fact := range slices.Sorted(maps.Keys(f)) {
		if value, present := got[fact]; !present || value != f[fact] {
			differences = append(differences, Difference{Fact: fact, Want: f[fact], Got: value, Missing: !present})
		}
	}
	return differences
}

// Shared returns the facts on which a second undisturbed run agrees.
func (f Facts) Shared(other Facts) Facts {
	shared := maps.Clone(f)
	for _, difference := range f.Differences(other) {
		delete(shared, difference.Fact)
	}
	return shared
}
