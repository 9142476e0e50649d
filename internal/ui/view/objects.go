package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

var objectViews = slices.Concat([]definition{
	{"objects", []string{state.PartCluster}, drawObjects},
	{"rounds", []string{state.PartController}, drawRounds},
	{"applied", []string{state.PartController}, drawApplied},
	{"owners", []string{state.PartCluster}, drawOwners},
	{"writers", []string{state.PartCluster}, drawWriters},
	{"versions", []string{state.PartConversion}, drawVersions},
}, writeViews)

// drawObjects shows who did what to a GatewayInstance, and then its generation
// beside its observedGeneration beside what was applied. Its focus is the
// instance's name. With no instance, it lists the cluster's objects.
func drawObjects(f frame) []string {
	const shown = 7
	name := f.instanceInFocus()
	if name == "" {
		return draw.Stack(f.objectTable(), f.gateLines())
	}
	lines := draw.Stack(f.sequence(name, shown, byUser, byController, byWaiter), f.generations(f.Instances[name]), slices.Concat(f.gateLines(), f.queueLine()))
	if len(f.Instances) > 1 {
		lines = draw.Stack([]string{draw.Strong("GatewayInstance " + draw.Safe(name))}, lines, f.objectTable())
	}
	return lines
}

// instanceInFocus is the instance that the focus names, or else the one last
// touched, or "" if there is none.
func (f frame) instanceInFocus() string {
	names := sortedKeys(f.Instances)
	if name := f.focused(names); name != "" || len(names) == 0 {
		return name
	}
	for _, event := range slices.Backward(f.Events) {
		if event.Type == "gatewayinstances" && slices.Contains(names, event.Subject) {
			return event.Subject
		}
	}
	return names[0]
}

func (f frame) objectTable() []string {
	if len(f.Objects) == 0 {
		return f.note(i18n.T("The cluster has no objects."))
	}
	rows := [][]string{draw.Heading(i18n.T("OBJECT"), "UID", "generation", "resourceVersion", i18n.T("LABELS"))}
	for _, name := range sortedKeys(f.Objects) {
		object := f.Objects[name]
		generation := fmt.Sprint(object.Generation)
		if seen := object.ObservedGeneration; seen > 0 && seen != object.Generation {
			generation = draw.Notable(fmt.Sprintf("%d, observed %d", object.Generation, seen))
		}
		rows = append(rows, []string{draw.Safe(name), shortUID(object.UID), generation, object.ResourceVersion, labelText(object.Labels)})
	}
	return draw.Table(f.width, rows...)
}

func (f frame) generations(instance state.Instance) []string {
	relation := func(equal bool, unequal draw.Style) string {
		if equal {
			return "=="
		}
		return unequal("!=")
	}
	applied := fmt.Sprintf("%d %q", instance.Applied.Generation, instance.Applied.Message)
	if !instance.Applied.Exists {
		applied = i18n.T("none")
	} else if instance.Applied.Generation == 0 {
		applied = fmt.Sprintf("? %q", instance.Applied.Message)
	}
	lie := draw.Plain
	verdict := draw.Good(i18n.T("in sync"))
	switch {
	case instance.Claimed > 0 && !instance.Applied.Exists:
		verdict = draw.Bad(i18n.T("MISSING"))
	case instance.Claimed > 0 && instance.Applied.Generation == 0:
		verdict = draw.Bad(i18n.T("DIFFERS"))
	case instance.Claimed > instance.Applied.Generation:
		lie, verdict = draw.Bad, draw.Bad(i18n.T("FALSE CLAIM"))
	case instance.ObservedGeneration < instance.Generation:
		verdict = draw.Notable(i18n.T("behind, but true"))
	}
	claimed := fmt.Sprint(instance.ObservedGeneration)
	if instance.Claimed != instance.ObservedGeneration {
		claimed = i18n.T("%d, a condition %d", instance.ObservedGeneration, instance.Claimed)
	}
	return draw.Indent("   ", draw.Table(f.width-3,
		draw.Heading(i18n.T("WANTED"), "", i18n.T("CLAIMED"), "", i18n.T("APPLIED")),
		[]string{draw.Dim("generation"), "", draw.Dim("observedGeneration"), "", draw.Dim("Deployment")},
		[]string{
			fmt.Sprintf("%d %q", instance.Generation, instance.Message), relation(instance.Generation == instance.Claimed, draw.Plain),
			lie(claimed), relation(instance.Claimed == instance.Applied.Generation, lie), applied, verdict,
		},
	))
}

// gateLines shows what the API gate is holding, or is set to hold or fail.
func (f frame) gateLines() []string {
	var lines []string
	for _, held := range f.API.Held {
		lines = append(lines, draw.Notable(i18n.T("Held by the lab: %s's %s of %s %s", held.Actor, held.Verb, held.Resource, draw.Safe(held.Name))))
	}
	for _, rule := range f.API.Rules {
		if rule.Status == 0 {
			lines = append(lines, i18n.T("The lab will hold %s's %s of %s", rule.Actor, rule.Verb, rule.Resource))
		} else {
			lines = append(lines, i18n.T("The lab will fail %s's %s of %s with %d", rule.Actor, rule.Verb, rule.Resource, rule.Status))
		}
	}
	return lines
}

// queueLine names only what the queue has, and is absent while it runs with nothing to do.
func (f frame) queueLine() []string {
	keys := func(keys []string, total int) string {
		var short []string
		for _, key := range keys {
			short = append(short, shortKey(key))
		}
		return list(short, total)
	}
	var parts, failure []string
	if f.Queue.Depth > 0 {
		parts = append(parts, i18n.T("waiting: %s", keys(f.Queue.Waiting, f.Queue.Depth)))
	}
	if processing := f.Queue.Processing; len(processing) > 0 {
		parts = append(parts, i18n.T("processing: %s", keys(processing, len(processing))))
	}
	if retries := f.Queue.Retries; len(retries) > 0 {
		var counted []string
		for _, retry := range retries {
			counted = append(counted, i18n.T("%s (failures: %d)", retry.Key, retry.Failures))
		}
		parts = append(parts, draw.Bad(i18n.T("retrying: %s", keys(counted, len(counted)))))
		failure = []string{draw.Safe(retries[0].Error)}
	}
	if f.Queue.Paused {
		parts = append(parts, draw.Notable(i18n.T("PAUSED by the lab")))
	}
	if !f.Queue.Started || len(parts) == 0 {
		return nil
	}
	return draw.Indent(draw.Strong(i18n.T("QUEUE"))+"  ", append([]string{strings.Join(parts, "   ")}, failure...))
}

func labelText(labels map[string]string) string {
	var pairs []string
	for _, key := range sortedKeys(labels) {
		pairs = append(pairs, key+"="+labels[key])
	}
	return orDash(strings.Join(pairs, ","))
}
