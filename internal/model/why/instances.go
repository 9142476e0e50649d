package why

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// instanceSubjects adds what the lab knows of the course's own kind: what its Deployment must hold.
func (c cluster) instanceSubjects() (found []subject) {
	resource := api.Resource.GroupResource().String()
	prefix := cmp.Or(c.Kinds[resource].Prefix, "gatewayinstance")
	for _, name := range slices.Sorted(maps.Keys(c.Instances)) {
		instance, object := c.Instances[name], c.objects[prefix+"/"+name]
		found = append(found, subject{names: []string{prefix + "/" + name, "gi/" + name}, explain: func() []Finding {
			switch {
			case !object.Deleting:
				return []Finding{c.explainInstance(name, instance)}
			// Deletion raises the generation, and nobody will apply that one.
			case slices.Contains(object.Finalizers, controller.Finalizer):
				return []Finding{waitsForFinalizer(object, c.restartWork())}
			}
			return nil
		}})
		if applied := instance.Applied; applied.Owned && applied.Generation == instance.Generation {
			found = append(found, c.about("deployments.apps", "deployment/"+name, func() []Finding {
				return []Finding{inSync(i18n.T("its replicas and its message are those that generation %d of its GatewayInstance asks for.", applied.Generation))}
			}))
		}
	}
	return found
}

func (c cluster) explainInstance(name string, instance state.Instance) Finding {
	applied := instance.Applied
	evidence := i18n.T("generation %d is wanted, status claims %d, and the Deployment matches %d.", instance.Generation, instance.Claimed, applied.Generation)
	switch {
	case applied.Exists && !applied.Owned && applied.Generation < instance.Generation:
		return Finding{
			ID: "child-foreign", Cause: i18n.T("the Deployment with its name belongs to something other than this object"),
			Evidence: i18n.T("the Deployment's controller is not the object with the UID %s.", instance.UID),
			Repair:   i18n.T("give the instance another name, or run: object delete deployment/%s", name),
		}
	case applied.Error != "":
		return Finding{
			ID: "bad-configuration", Cause: i18n.T("Envoy could not load the Deployment's configuration"), Evidence: applied.Error,
			Repair: i18n.T("make the controller encode the message for YAML, and for the kubelet."),
		}
	case instance.Claimed > 0 && !applied.Exists:
		return Finding{
			ID: "child-missing", Cause: i18n.T("its Deployment is missing"),
			Evidence: i18n.T("status claims generation %d, and there is no Deployment of its name.", instance.Claimed), Repair: c.restartWork(),
		}
	case instance.Claimed > 0 && applied.Generation == 0:
		return Finding{
			ID: "child-differs", Cause: i18n.T("its Deployment matches no generation of the spec"),
			Evidence: i18n.T("the spec has %d x %q, and the Deployment %d x %q.", instance.Replicas, instance.Message, applied.Replicas, applied.Message),
			Repair:   c.restartWork(),
		}
	case instance.Claimed > applied.Generation:
		return Finding{
			ID: "status-ahead", Cause: i18n.T("status claims a generation that was not applied"), Evidence: evidence,
			Repair: i18n.T("make the controller report only the generation that it applied."),
		}
	case instance.ObservedGeneration < instance.Generation:
		repair := c.restartWork()
		for _, name := range Ailing(instance.Conditions) {
			if condition := instance.Conditions[name]; condition.ObservedGeneration == instance.Generation && !c.Queue.Paused {
				repair = i18n.T("mend what the condition %s reports: %s", name, condition.Message)
			}
		}
		return statusBehind(evidence, repair)
	}
	return inSync(evidence)
}

// restartWork says what keeps the lab's controller from its next round.
func (c cluster) restartWork() string {
	switch {
	case !slices.Contains(c.Parts, state.PartController):
		return c.prompt(api.Resource.Resource)
	case !c.Queue.Started && c.Code.Crash == "":
		return i18n.T("no controller is running; first run: controller start")
	}
	return cmp.Or(c.obstacle(api.Resource.Resource), i18n.T("the queue is empty, so the last round returned nil without finishing its work; mend the controller."))
}
