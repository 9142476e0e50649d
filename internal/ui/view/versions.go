package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawVersions sets what a client of each version reads of one object side by side. Its focus
// is the object's name; by default, the one that was written last.
func drawVersions(f frame) []string {
	v := f.Versions
	if v.Storage == "" {
		return f.note(i18n.T("There is no GatewayInstance."))
	}
	strategy := "None"
	if v.Webhook {
		strategy = "Webhook"
	}
	lines := draw.Table(f.width,
		draw.Heading("served", "storage", "storedVersions", "conversion"),
		[]string{orDash(strings.Join(v.Served, " ")), draw.Safe(v.Storage), orDash(strings.Join(v.StoredVersions, " ")), strategy},
	)
	var problems []string
	for _, version := range sortedKeys(v.Unreadable) {
		problems = append(problems, f.aside(version+": "+v.Unreadable[version], draw.Bad)...)
	}
	return draw.Stack(lines, f.readings(f.instanceInFocus()), problems)
}

func (f frame) readings(name string) []string {
	object, exists := f.Versions.Objects[name]
	if !exists {
		return nil
	}
	heading, paths := []string{i18n.T("FIELD")}, map[string]string{}
	var now, before []map[string]string
	for _, version := range f.Versions.Served {
		is, was := fieldsOf(object.Reads[version]), map[string]string{}
		if _, read := object.Reads[version]; read {
			was = fieldsOf(object.Before[version])
		}
		maps.Copy(paths, is)
		maps.Copy(paths, was)
		heading, now, before = append(heading, i18n.T("READ AS %s", draw.Safe(version))), append(now, is), append(before, was)
	}
	rows := [][]string{draw.Heading(heading...)}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		row := []string{draw.Safe(path)}
		for i := range now {
			if now[i][path] == "" && before[i][path] != "" {
				row = append(row, draw.Bad(i18n.T("GONE, was %s", draw.Safe(before[i][path]))))
			} else {
				row = append(row, orDash(now[i][path]))
			}
		}
		rows = append(rows, row)
	}
	title := draw.Strong(draw.Safe(name)) + "  " + i18n.T("stored as %s", orDash(object.StoredAs))
	return append([]string{title}, draw.Table(f.width, rows...)...)
}

func fieldsOf(reading state.Reading) map[string]string {
	fields := state.Leaves(map[string]any{"spec": reading.Spec.AsMap()})
	for prefix, values := range map[string]map[string]string{"labels.": reading.Labels, "annotations.": reading.Annotations} {
		for key, value := range values {
			fields[prefix+key[strings.LastIndex(key, "/")+1:]] = state.JSONText(value)
		}
	}
	return fields
}
