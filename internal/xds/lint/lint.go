// Package lint runs, on resource files, each layer of validation that needs no
// client. No layer sees what the next one does, so the report keeps them apart.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

// What came of a layer.
const (
	Passed  = "passed"
	Failed  = "failed"
	Skipped = "skipped" // it compares resources, and one of them could not be read
)

// Report is what lint --json prints.
type Report struct {
	Passed bool `json:"passed"`
	// Resources counts what was read, by the short name of its type.
	Resources map[string]int `json:"resources"`
	Layers    []Layer        `json:"layers"`
}

// Layer is the result of one layer.
type Layer struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	// LibraryError is what Snapshot.Consistent returned, even if the layer passes.
	LibraryError string          `json:"libraryError,omitempty"`
	Findings     []state.Finding `json:"findings"`
}

// Check lints files as the parts of one snapshot.
func Check(files []*envoyfile.File) Report {
	s := newSnapshot(files)
	report := Report{Passed: true, Resources: map[string]int{}}
	for _, entry := range s.entries {
		report.Resources[entry.Type()]++
	}
	for _, name := range state.Layers {
		layer := Layer{Name: name, Status: Passed, Findings: []state.Finding{}}
		switch {
		case name == state.LayerInput:
			layer.checkInput(s)
		case name == state.LayerValidate:
			layer.validate(s)
		case s.incomplete:
			layer.Status = Skipped
		case name == state.LayerConsistent:
			layer.checkConsistent(s)
		default:
			layer.checkReferences(s)
		}
		slices.SortStableFunc(layer.Findings, func(a, b state.Finding) int {
			return cmp.Or(s.order[a.File]-s.order[b.File], a.Line-b.Line)
		})
		report.Passed = report.Passed && layer.Status != Failed
		report.Layers = append(report.Layers, layer)
	}
	return report
}

// Title is what a reader calls a layer.
func Title(layer string) string {
	switch layer {
	case state.LayerInput:
		return i18n.T("input")
	case state.LayerValidate:
		return "ValidateAll"
	case state.LayerConsistent:
		return "Consistent"
	}
	return i18n.T("references")
}

func (l *Layer) add(finding state.Finding) {
	if finding.Layer = l.Name; finding.Severity == state.SeverityError {
		l.Status = Failed
	}
	l.Findings = append(l.Findings, finding)
}

func (l *Layer) report(severity string, entry *envoyfile.Entry, path resource.Path, message string) {
	l.add(state.Finding{Severity: severity, File: entry.File, Line: entry.Line(path), Resource: entry.String(), Field: path.String(), Message: message})
}

// Describe writes a finding as a compiler would: FILE:LINE: RESOURCE: FIELD: CAUSE.
func Describe(f state.Finding) string {
	parts := []string{fmt.Sprintf("%s:%d", f.File, f.Line), f.Resource, f.Field, f.Message}
	return textfile.Printable(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": "))
}
