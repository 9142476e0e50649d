package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawRounds follows changes from the user to the controller's writes, and sets
// the spec beside the Deployment. Its focus is an instance's name, and "requests"
// to leave out the informer's events.
func drawRounds(f frame) []string {
	name := f.instanceInFocus()
	if i := slices.IndexFunc(f.focus, func(word string) bool { return word != "requests" }); i >= 0 {
		name = f.focus[i] // which may have been deleted
	}
	if name == "" {
		return f.note(i18n.T("There is no GatewayInstance."))
	}
	shown, parties := 8, []party{byUser, byInformer, byController}
	if slices.Contains(f.focus, "requests") {
		shown, parties = 10, []party{byUser, byController}
	}
	return draw.Stack(f.sequence(name, shown, parties...), f.specBesideDeployment(name), slices.Concat(f.gateLines(), f.queueLine()))
}

func (f frame) specBesideDeployment(name string) []string {
	instance, exists := f.Instances[name]
	if !exists {
		return nil
	}
	applied := instance.Applied
	relation, actual, verdict := "==", fmt.Sprintf("%d x %q", applied.Replicas, applied.Message), draw.Good(i18n.T("in sync"))
	if !applied.Exists {
		relation, actual, verdict = "!=", i18n.T("none"), draw.Bad(i18n.T("MISSING"))
	} else if applied.Generation != instance.Generation {
		relation, verdict = "!=", draw.Bad(i18n.T("DIFFERS"))
	}
	return draw.Indent("   ", draw.Table(f.width-3,
		draw.Heading("spec", "", "Deployment"),
		[]string{fmt.Sprintf("%d x %q", instance.Replicas, instance.Message), relation, actual, verdict},
	))
}

// drawApplied follows the spec's fields into the Deployment. Its focus is
// "replicas" or "message" for just that field, and an instance's name. With
// "fields" it is one table, to which a path such as spec.deployment adds the fields
// under it, as parts of the Deployment's spec.
func drawApplied(f frame) []string {
	if len(f.Instances) == 0 {
		return f.note(i18n.T("There is no GatewayInstance."))
	}
	switch f.focused([]string{"replicas", "message", "fields"}) {
	case "fields":
		return f.fieldTable()
	case "replicas":
		return f.replicaTable()
	case "message":
		return f.messagePath()
	}
	return draw.Stack(f.replicaTable(), f.messagePath())
}

func (f frame) fieldTable() []string {
	name := f.instanceInFocus()
	instance := f.Instances[name]
	rows := [][]string{draw.Heading(i18n.T("FIELD"), i18n.T("%s ASKS", draw.Safe(name)), "", "Deployment")}
	compare := func(path, asked, has string) {
		rows = append(rows, append([]string{path, orDash(asked)}, fieldVerdict(asked, has)...))
	}
	compare("spec.replicas", fmt.Sprint(instance.Replicas), fmt.Sprint(instance.Applied.Replicas))
	compare("spec.message", fmt.Sprintf("%q", instance.Message), fmt.Sprintf("%q", instance.Applied.Message))
	asked, has := state.Leaves(f.Objects["gatewayinstance/"+name].Body.AsMap()), state.Leaves(f.Objects["deployment/"+name].Body.AsMap())
	for _, path := range sortedKeys(asked) {
		for _, parent := range f.focus {
			if rest, under := strings.CutPrefix(path, parent+"."); under {
				compare(shortPath(path), asked[path], has["spec."+rest])
			}
		}
	}
	return draw.Table(f.width, rows...)
}

// fieldVerdict returns the relation, what the Deployment has, and whether that was asked for.
func fieldVerdict(asked, has string) []string {
	if asked == has {
		return []string{"==", orDash(has), draw.Good(i18n.T("as asked"))}
	}
	return []string{draw.Bad("!="), orDash(has), draw.Bad(i18n.T("NOT AS ASKED"))}
}

func (f frame) replicaTable() []string {
	const shown = 3
	rows := [][]string{draw.Heading("GatewayInstance", i18n.T("spec.replicas, over time"), "", "Deployment")}
	for _, name := range sortedKeys(f.Instances) {
		instance := f.Instances[name]
		var history []string
		for _, spec := range instance.Specs {
			if spec.HasReplicas {
				history = append(history, fmt.Sprint(spec.Replicas))
			} else {
				history = append(history, i18n.T("not set"))
			}
		}
		history = slices.Compact(history)
		rows = append(rows, append([]string{draw.Safe(name), strings.Join(history[max(0, len(history)-shown):], " -> ")}, replicaVerdict(instance)...))
	}
	return draw.Table(f.width, rows...)
}

// replicaVerdict returns the relation, the Deployment's replicas, and what to make of them.
func replicaVerdict(instance state.Instance) []string {
	applied := fmt.Sprint(instance.Applied.Replicas)
	switch {
	case !instance.Applied.Exists:
		return []string{"", i18n.T("none"), draw.Bad(i18n.T("MISSING"))}
	case instance.HasReplicas:
		return fieldVerdict(fmt.Sprint(instance.Replicas), applied)
	case slices.ContainsFunc(instance.Specs, func(spec state.Spec) bool { return spec.HasReplicas }):
		return []string{"", applied, draw.Notable(i18n.T("FIELD REMOVED"))}
	case instance.Applied.Replicas == 0:
		return []string{"", applied, draw.Bad(i18n.T("STOPPED UNASKED"))}
	}
	return []string{"", applied, i18n.T("by default")}
}

func (f frame) messagePath() []string {
	const shown = 3
	name := f.instanceInFocus()
	instance := f.Instances[name]
	applied := instance.Applied
	rows := [][]string{{draw.Strong(i18n.T("%s wants", draw.Safe(name))), fmt.Sprintf("%q", instance.Message)}}
	if !applied.Exists {
		return draw.Table(f.width, append(rows, []string{draw.Strong("Deployment"), i18n.T("none")})...)
	}
	stage := func(title string, lines []string) {
		rows = append(rows, []string{draw.Dim("  |")})
		for _, line := range lines[:min(len(lines), shown)] {
			rows = append(rows, []string{draw.Strong(title), draw.Safe(line)})
			title = ""
		}
	}
	stage(i18n.T("the controller writes"), strings.Split(applied.Written, "\n"))
	stage(i18n.T("the kubelet expands"), strings.Split(applied.Expanded, "\n"))

	answer, verdict := fmt.Sprintf("%q", applied.Message), draw.Good(i18n.T("the same message"))
	if applied.Error != "" {
		answer, verdict = "", draw.Bad(i18n.T("DOES NOT PARSE"))
	} else if applied.Message != instance.Message {
		verdict = draw.Bad(i18n.T("A DIFFERENT MESSAGE"))
	}
	stage(i18n.T("Envoy would answer"), []string{cmp.Or(answer, i18n.T("nothing"))})
	last := f.servedLines(name)
	if last == nil {
		last = draw.Wrap(applied.Error, f.width, draw.Bad)
	}
	return append(draw.Table(f.width, append(rows, []string{"", verdict})...), last...)
}

// servedLines is what a real Envoy made of the Deployment as it now is, if one has been asked.
func (f frame) servedLines(name string) []string {
	served, asked := f.Served[name]
	title, text, style := i18n.T("a real Envoy answers"), fmt.Sprintf("%q", served.Reply), draw.Good
	switch instance := f.Instances[name]; {
	case !asked || !instance.Applied.Exists || served.Written != instance.Applied.Written:
		return nil
	case served.Refusal != "":
		title, text, style = i18n.T("a real Envoy refuses"), draw.Safe(served.Refusal), draw.Bad
	case served.Reply != instance.Message:
		style = draw.Bad
	}
	return draw.Indent(draw.Strong(title)+"  ", draw.Wrap(text, f.width-draw.Width(title)-2, style))
}
