package view

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

var writeViews = []definition{
	{"writes", []string{state.PartCluster}, drawWrites},
	{"reads", []string{state.PartController}, drawReads},
	{"quota", []string{state.PartController}, drawQuota},
}

const (
	writesShown    = 3
	fieldsPerWrite = 6
)

// drawWrites sets what the latest writes sent beside what was stored. Its focus is
// how many to show, and any actors, resources and names of fields to keep to.
// The word "identity" adds each object's UID and resourceVersion.
func drawWrites(f frame) []string {
	writes := f.focusedWrites()
	if len(writes) == 0 {
		return draw.Stack(f.note(i18n.T("Nothing has been written yet.")), f.webhookLines())
	}
	paths := make([][]string, len(writes))
	hasBefore := false
	for i, write := range writes {
		paths[i] = f.focusedFields(write)
		hasBefore = hasBefore || slices.ContainsFunc(paths[i], func(path string) bool {
			field := write.Fields[path]
			return field.Before != "" && field.Before != field.Stored && field.Before != field.Sent
		})
	}
	// One table for all the writes, so that their columns line up.
	rows := [][]string{draw.Heading(i18n.T("FIELD"), i18n.T("BEFORE"), i18n.T("SENT"), i18n.T("STORED"), "")}
	for i, write := range writes {
		for _, path := range paths[i][:min(len(paths[i]), fieldsPerWrite)] {
			field := write.Fields[path]
			rows = append(rows, []string{shortPath(path), orDash(field.Before), orDash(field.Sent), orDash(field.Stored), fateText(field)})
		}
	}
	for i := range rows {
		if !hasBefore {
			rows[i] = slices.Delete(rows[i], 1, 2)
		}
	}
	table := draw.Indent("  ", draw.Table(f.width-2, rows...))

	var lines []string
	if len(table) > 1 {
		lines = append(lines, table[0])
	}
	table = table[1:]
	for i, write := range writes {
		lines = append(lines, f.writeHeading(write))
		for _, path := range paths[i][:min(len(paths[i]), fieldsPerWrite)] {
			lines = append(append(lines, table[0]), f.fieldNotes(write.Fields[path])...)
			table = table[1:]
		}
		if rest := len(paths[i]) - fieldsPerWrite; rest > 0 {
			lines = append(lines, "  "+draw.Dim(i18n.T("and %d more", rest)))
		}
		if len(write.Fields) == 0 && write.Refusal != "" {
			lines = append(lines, f.aside(write.LocalRefusal(), draw.Bad)...)
		}
	}
	return draw.Stack(lines, slices.Concat(f.webhookLines(), f.gateLines(), f.queueLine()))
}

func (f frame) focusedWrites() []state.Write {
	writes := slices.Clone(f.API.Recent)
	// Installing the CRD is only the preparation, once an object has been written.
	isCRD := func(write state.Write) bool { return write.Resource == "customresourcedefinitions" }
	if len(writes) > 1 && isCRD(writes[0]) && !isCRD(writes[1]) && !slices.Contains(f.focus, writes[0].Resource) {
		writes = writes[1:]
	}
	for _, of := range []func(state.Write) string{
		func(write state.Write) string { return write.Actor },
		func(write state.Write) string { return write.Resource },
	} {
		other := func(write state.Write) bool { return !slices.Contains(f.focus, of(write)) }
		if kept := slices.DeleteFunc(slices.Clone(writes), other); len(kept) > 0 {
			writes = kept
		}
	}
	shown := writesShown
	for _, word := range f.focus {
		if number, err := strconv.Atoi(word); err == nil && number > 0 {
			shown = number
		}
	}
	return writes[max(0, len(writes)-shown):]
}

// focusedFields lists the fields to show of a write, surprises first.
func (f frame) focusedFields(write state.Write) []string {
	paths := sortedKeys(write.Fields)
	if named := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !f.names(path) }); len(named) > 0 {
		paths = named
	}
	if len(paths) <= fieldsPerWrite {
		return paths
	}
	rank := func(path string) int {
		return slices.Index([]string{state.FateStored, state.FateDefaulted}, write.Fields[path].Fate)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return paths
}

// names reports whether the focus names a path, or a step of it. Its numbers are counts.
func (f frame) names(path string) bool {
	return f.focused(append(slices.DeleteFunc(strings.Split(path, "."), isIndex), path)) != ""
}

func isIndex(step string) bool { return strings.Trim(step, "0123456789") == "" }

func (f frame) writeHeading(write state.Write) string {
	method := map[string]string{"create": http.MethodPost, "update": http.MethodPut, "patch": http.MethodPatch}[write.Verb]
	resource, subresource, _ := strings.Cut(write.Resource, "/")
	target := strings.TrimRight(resource+"/"+write.Name+"/"+subresource, "/")
	outcome := draw.Good(fmt.Sprint(write.Status))
	switch {
	case write.Status >= http.StatusBadRequest:
		outcome = draw.Bad(i18n.T("%d REFUSED", write.Status))
	case write.DryRun:
		outcome += "  " + draw.Dim(i18n.T("dry run"))
	case write.NoOp:
		outcome += "  " + draw.Notable(i18n.T("NOTHING CHANGED"))
	case f.focused([]string{"identity"}) != "" && write.UID != "":
		outcome += fmt.Sprintf("  gen %d  rv %s  uid %.8s", write.Generation, write.ResourceVersion, write.UID)
	case write.Generation > 0:
		outcome += fmt.Sprintf("  generation %d", write.Generation)
	}
	return draw.Strong(write.Actor+" "+cmp.Or(method, http.MethodDelete)+" "+draw.Safe(target)) + "  " + outcome
}

func fateText(field state.Field) string {
	switch field.Fate {
	case state.FateDefaulted:
		return draw.Notable(i18n.T("DEFAULTED"))
	case state.FatePruned:
		return draw.Bad(i18n.T("PRUNED"))
	case state.FateIgnored:
		return draw.Notable(i18n.T("IGNORED"))
	case state.FateErased:
		return draw.Bad(i18n.T("ERASED"))
	case state.FateAdmission:
		return draw.Bad(i18n.T("WEBHOOK"))
	case state.FateRefused:
		return draw.Bad(i18n.T("INVALID"))
	case state.FateRewritten:
		return draw.Dim(i18n.T("same value"))
	case state.FatePatched:
		return draw.Dim(i18n.T("patched"))
	}
	return draw.Dim(i18n.T("as sent"))
}

func (f frame) fieldNotes(field state.Field) []string {
	var lines []string
	if field.Bytes > 0 {
		lines = f.aside(i18n.T("sent: %d characters, %d bytes", field.Characters, field.Bytes), draw.Dim)
	}
	// The row has already shown the field and its value, which the server repeats.
	reason := field.Reason
	if _, rule, found := strings.Cut(reason, " in body "); found {
		reason = rule
	}
	return append(lines, f.aside(reason, draw.Bad)...)
}

// aside is a remark under a row, in three lines at most.
func (f frame) aside(text string, style draw.Style) []string {
	if text == "" {
		return nil
	}
	lines := draw.Wrap(draw.Safe(text), f.width-4, style)
	return draw.Indent("    ", lines[:min(len(lines), 3)])
}

// shortPath keeps only the end of a long path, which says the most.
func shortPath(path string) string {
	const longest = 25
	steps := strings.Split(draw.Safe(path), ".")
	if draw.Width(path) <= longest && !slices.ContainsFunc(steps, isIndex) || len(steps) <= 2 {
		return draw.Safe(path)
	}
	parent, last := steps[len(steps)-2], steps[len(steps)-1]
	if isIndex(parent) || draw.Width(parent+last) > longest-2 {
		return "…" + last
	}
	return "…" + parent + "." + last
}

func (f frame) webhookLines() []string {
	var lines []string
	for _, rule := range f.API.Webhook {
		action := i18n.T("sets %s of %s to %s", shortPath(rule.Field), rule.Resource, rule.Set)
		if rule.Set == "null" {
			action = i18n.T("removes %s from %s", shortPath(rule.Field), rule.Resource)
		}
		if rule.When != "" {
			action = i18n.T("%s, if it is %s", action, rule.When)
		}
		lines = append(lines, draw.Wrap(i18n.T("The lab plays a webhook that %s", draw.Safe(action)), f.width, draw.Plain)...)
	}
	return lines
}
