// Package lint runs, on resource files, each layer of validation that needs no
// running lab. No layer sees what the next one does, so the report keeps them apart.
package lint

import (
	"cmp"
	"context"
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
	Skipped = "skipped" // it checked nothing; Layer.Reason says why
)

// Report is what lint --json prints.
type Report struct {
	// Passed says that no layer failed, and Complete that none left anything unchecked.
	Passed   bool `json:"passed"`
	Complete bool `json:"complete"`
	// Resources counts what was read, by the short name of its type.
	Resources map[string]int `json:"resources"`
	Layers    []Layer        `json:"layers"`
}

// Layer is the result of one layer.
type Layer struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	// Reason is why the layer was skipped.
	Reason string `json:"reason,omitempty"`
	// LibraryError is what Snapshot.Consistent returned, even if the layer passes.
	LibraryError string          `json:"libraryError,omitempty"`
	Findings     []state.Finding `json:"findings"`
}

// Check lints files as the parts of one snapshot, in the layers that need no Envoy. served, unless
// it is nil, says whether a resource that they lack comes from another cache.
func Check(files []*envoyfile.File, served func(resource.Ref) bool) Report {
	return newSnapshot(files, served).check()
}

// CheckWithEnvoy is Check, and then the layer in which a real Envoy judges the files, if there is one.
func CheckWithEnvoy(ctx context.Context, files []*envoyfile.File) Report {
	s := newSnapshot(files, nil)
	report := s.check()
	s.run(&report, LayerEnvoy, func(l *Layer, s *snapshot) { l.askEnvoy(ctx, s) })
	return report
}

func (s *snapshot) check() Report {
	report := Report{Passed: true, Complete: true, Resources: map[string]int{}}
	for _, entry := range s.entries {
		report.Resources[entry.Type()]++
	}
	s.run(&report, state.LayerInput, (*Layer).checkInput)
	s.run(&report, state.LayerValidate, (*Layer).validate)
	s.run(&report, state.LayerConsistent, (*Layer).checkConsistent)
	s.run(&report, state.LayerReferences, (*Layer).checkReferences)
	return report
}

// run adds one layer to report.
func (s *snapshot) run(report *Report, name string, check func(*Layer, *snapshot)) {
	layer := Layer{Name: name, Status: Passed, Findings: []state.Finding{}}
	if !s.incomplete || name == state.LayerInput || name == state.LayerValidate {
		check(&layer, s)
	}
	if s.incomplete && layer.Status == Passed {
		layer.skip(i18n.T("the input must be mended first"))
	}
	slices.SortStableFunc(layer.Findings, func(a, b state.Finding) int {
		return cmp.Or(s.order[a.File]-s.order[b.File], a.Line-b.Line)
	})
	report.Passed = report.Passed && layer.Status != Failed
	report.Complete = report.Complete && layer.Status != Skipped && !layer.Has(state.SeverityUnchecked)
	report.Layers = append(report.Layers, layer)
}

// Has says whether the layer has a finding of that severity.
func (l *Layer) Has(severity string) bool {
	return slices.ContainsFunc(l.Findings, func(f state.Finding) bool { return f.Severity == severity })
}

func (l *Layer) skip(reason string) { l.Status, l.Reason = Skipped, reason }

// Title is what a reader calls a layer.
func Title(layer string) string {
	switch layer {
	case state.LayerInput:
		return i18n.T("input")
	case state.LayerValidate:
		return "ValidateAll"
	case state.LayerConsistent:
		return "Consistent"
	case LayerEnvoy:
		return "Envoy"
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
