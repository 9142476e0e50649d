package why

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// A condition is as it should be when it is True, unless its type ends in one of these.
var (
	badWhenTrue = []string{"Degraded", "Stalled", "Failed", "Failure", "Failing", "Error", "Conflicted", "Invalid", "Pressure", "Unavailable", "NonStructuralSchema"}
	neither     = []string{"Progressing", "Reconciling", "Updating", "Upgrading", "Deleting", "Terminating", "Suspended", "Paused", "Pending", "InProgress", "DisruptionTarget"}
)

func endsIn(conditionType string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(conditionType, ending) })
}

// Ailing lists the types of the conditions that report something wrong.
func Ailing(conditions map[string]state.Condition) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(conditions)), func(name string) bool {
		switch condition := conditions[name]; {
		case endsIn(name, badWhenTrue):
			return condition.Status != "True"
		case endsIn(name, neither):
			return condition.Reason != "ProgressDeadlineExceeded"
		default:
			return condition.Status != "False" || condition.Reason == "PodCompleted"
		}
	})
}

func conditionFinding(name string, condition state.Condition, repair string) Finding {
	return Finding{
		ID: "condition", Cause: i18n.T("its condition %s is %s", name, condition.Status), Repair: repair,
		Evidence: cmp.Or(strings.Trim(condition.Reason+": "+condition.Message, ": "), i18n.T("the condition gives no reason.")),
	}
}

func statusBehind(evidence, repair string) Finding {
	return Finding{ID: "status-behind", Cause: i18n.T("status is behind the spec"), Evidence: evidence, Repair: repair}
}

// observed is the generation that an object's status speaks of, or 0 if it does not say.
func observed(object state.Object) (generation int64) {
	for _, condition := range object.Conditions {
		generation = max(generation, condition.ObservedGeneration)
	}
	return cmp.Or(object.ObservedGeneration, generation)
}

func (c cluster) explainStatus(object state.Object) (findings []Finding) {
	kind, seen := c.Kinds[object.Resource], observed(object)
	for _, name := range Ailing(object.Conditions) {
		// What a condition says of an older spec is only a sign that status is behind.
		if condition := object.Conditions[name]; cmp.Or(condition.ObservedGeneration, seen, object.Generation) >= object.Generation {
			findings = append(findings, conditionFinding(name, condition, i18n.T("mend what the condition reports.")))
		} else if seen >= object.Generation {
			findings = append(findings, unjudged(i18n.T("its condition %s is %s, but speaks of generation %d.", name, condition.Status, condition.ObservedGeneration)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(object.Conditions)) {
		status := object.Conditions[name].Status
		if status != "True" && status != "False" || status == "True" && endsIn(name, neither) && kind.Custom {
			findings = append(findings, unjudged(i18n.T("its controller has not finished: the condition %s is %s.", name, status)))
		}
	}
	generations := i18n.T("metadata.generation is %d, and status has observed %d.", object.Generation, seen)
	switch {
	case seen > object.Generation:
		return append(findings, Finding{
			ID: "status-ahead", Cause: i18n.T("status claims a generation that the object has not reached"), Evidence: generations,
			Repair: i18n.T("make the controller copy metadata.generation from the object that it acted on."),
		})
	case seen > 0 && seen < object.Generation, seen == 0 && kind.Observes && len(object.Conditions) == 0:
		return append(findings, statusBehind(generations, c.prompt(kind.Resource)))
	case seen > 0 && len(object.Conditions) == 0:
		return append(findings, inSync(generations))
	case seen > 0:
		return append(findings, inSync(generations+" "+i18n.T("No condition reports a fault.")))
	case object.Generation == 1 && len(object.Conditions) > 0 && kind.Custom:
		return append(findings, inSync(i18n.T("its spec has never changed, and no condition reports a fault.")))
	}
	silent := unjudged(i18n.T("no cause was found, but it has no status that says which generation was acted on."))
	silent.yields = true
	return append(findings, silent)
}
