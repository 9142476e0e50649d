package why

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/controller"
)

// loopWrites is how many writes of one object, with no command in between, make a loop.
const loopWrites = 10

func objectSubjects(s *state.State) []subject {
	var found []subject
	for _, key := range slices.Sorted(maps.Keys(s.Objects)) {
		names := []string{key}
		name, isInstance := strings.CutPrefix(key, "gatewayinstance/")
		if isInstance {
			names = append(names, "gi/"+name)
		}
		found = append(found, subject{names: names, explain: func() []Finding {
			object := s.Objects[key]
			findings := slices.Concat(explainDeletion(s, key), explainOwners(object), explainWrites(s, key))
			// Deletion raises the generation, and nobody will apply that one.
			if isInstance && !object.Deleting {
				findings = slices.Concat(findings, explainWrites(s, "deployment/"+name), explainInstance(s, s.Instances[name]))
			}
			return findings
		}})
	}
	return found
}

func explainInstance(s *state.State, instance state.Instance) []Finding {
	applied := instance.Applied
	evidence := i18n.T("generation %d is wanted, status claims %d, and the Deployment matches %d.", instance.Generation, instance.Claimed, applied.Generation)
	switch {
	case applied.Exists && !applied.Owned && applied.Generation < instance.Generation:
		return []Finding{{
			ID: "child-foreign", Cause: i18n.T("the Deployment with its name belongs to something other than this object"),
			Evidence: i18n.T("the Deployment's controller is not the object with the UID %s.", instance.UID),
			Repair:   i18n.T("delete that Deployment, or give the instance another name."),
		}}
	case applied.Error != "":
		return []Finding{{
			ID: "bad-configuration", Cause: i18n.T("Envoy could not load the Deployment's configuration"), Evidence: applied.Error,
			Repair: i18n.T("make the controller encode the message for YAML, and for the kubelet."),
		}}
	case instance.Claimed > 0 && !applied.Exists:
		return []Finding{{
			ID: "child-missing", Cause: i18n.T("its Deployment is missing"),
			Evidence: i18n.T("status claims generation %d, and there is no Deployment of its name.", instance.Claimed), Repair: restartWork(s),
		}}
	case instance.Claimed > 0 && applied.Generation == 0:
		return []Finding{{
			ID: "child-differs", Cause: i18n.T("its Deployment matches no generation of the spec"),
			Evidence: i18n.T("the spec has %d x %q, and the Deployment %d x %q.", instance.Replicas, instance.Message, applied.Replicas, applied.Message),
			Repair:   restartWork(s),
		}}
	case instance.Claimed > applied.Generation:
		return []Finding{{
			ID: "status-ahead", Cause: i18n.T("status claims a generation that was not applied"), Evidence: evidence,
			Repair: i18n.T("make the controller report only the generation that it applied."),
		}}
	case instance.ObservedGeneration < instance.Generation:
		repair := restartWork(s)
		for _, condition := range slices.Sorted(maps.Keys(instance.Conditions)) {
			if c := instance.Conditions[condition]; c.Status == "False" && c.ObservedGeneration == instance.Generation && !s.Queue.Paused {
				repair = i18n.T("mend what the condition %s reports: %s", condition, c.Message)
			}
		}
		return []Finding{{ID: "status-behind", Cause: i18n.T("status is behind the spec"), Evidence: evidence, Repair: repair}}
	}
	return []Finding{inSync(evidence)}
}

func explainDeletion(s *state.State, key string) []Finding {
	object := s.Objects[key]
	if !object.Deleting || len(object.Finalizers) == 0 {
		return nil
	}
	repair := i18n.T("run the controller that owns the finalizer. To skip its clean-up: object patch %s metadata.finalizers=null", key)
	if slices.Contains(object.Finalizers, controller.Finalizer) {
		repair = restartWork(s)
	}
	return []Finding{{
		ID: "stuck-on-finalizer", Cause: i18n.T("it was deleted, and waits for a finalizer"),
		Evidence: i18n.T("it has a deletionTimestamp, and the server keeps it until these are removed: %s.", strings.Join(object.Finalizers, ", ")),
		Repair:   repair,
	}}
}

func explainOwners(object state.Object) []Finding {
	var findings []Finding
	for _, owner := range object.Owners {
		finding := Finding{
			ID: "owner-" + owner.Status, Cause: i18n.T("its owner, %s %s, cannot be resolved", owner.Kind, owner.Name),
			Repair: i18n.T("delete it, or remove the reference. A garbage collector deletes an object that has no owner left; the embedded cluster has no collector."),
		}
		switch owner.Status {
		case state.OwnerFound:
			finding = inSync(i18n.T("its owner reference leads to %s.", owner.Key))
		case state.OwnerGone:
			finding.Evidence = i18n.T("no %s has that name or the UID %s.", owner.Kind, owner.UID)
		case state.OwnerReplaced:
			finding.Evidence = i18n.T("the reference has the UID %s, and %s is another object with the same name.", owner.UID, owner.Key)
		case state.OwnerElsewhere:
			finding.Evidence = i18n.T("the UID is that of %s, but an owner is looked for only in the object's own namespace.", owner.Key)
			finding.Repair = i18n.T("remove the reference before a garbage collector deletes the object, and clean up with a finalizer.")
		default:
			continue
		}
		findings = append(findings, finding)
	}
	return findings
}

// explainWrites counts the controller's writes of an object since anyone else acted.
func explainWrites(s *state.State, key string) []Finding {
	kind, name, _ := strings.Cut(key, "/")
	var writes int
	var latest string
	for _, event := range s.Events {
		written := event.Source == state.SourceAPI && !event.Failed && slices.Contains([]string{"create", "update", "patch"}, event.Kind)
		resource, _, _ := strings.Cut(event.Type, "/")
		switch {
		case event.Source == state.SourceLab || written && event.Actor != "controller":
			writes = 0
		case written && event.Subject == name && resource == kind+"s":
			writes, latest = writes+event.Count, event.LocalSummary()
		}
	}
	if writes < loopWrites {
		return nil
	}
	return []Finding{{
		ID: "write-loop", Cause: i18n.T("the controller keeps writing %s", key),
		Evidence: i18n.T("%d writes since anyone else acted; the latest: %s", writes, latest),
		Repair:   i18n.T("compare with the stored object, write only what differs, and leave alone what admission or another writer sets."),
	}}
}

// restartWork says what keeps the controller from its next round.
func restartWork(s *state.State) string {
	switch {
	case !s.Queue.Started:
		return i18n.T("no controller is running; first run: controller start")
	case len(s.API.Held) > 0:
		return i18n.T("a request is held; run: api release")
	case s.Informers["gatewayinstances"].Watch.Behind > 0:
		return i18n.T("the controller's watch is held; run: watch release gatewayinstances")
	case s.Queue.Paused:
		return i18n.T("the controller is paused; run: controller resume")
	case s.Registry.Failing:
		return i18n.T("the registry is failing; run: registry release")
	case len(s.Queue.Retries) > 0:
		return i18n.T("mend what makes the round fail: %s", s.Queue.Retries[0].Error)
	}
	return i18n.T("the queue is empty, so the last round returned nil without finishing its work; mend the controller.")
}
