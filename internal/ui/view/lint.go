package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/lint"
)

// Lint draws a report: each layer's verdict, and under it what the layer found.
func Lint(report lint.Report, width int) []string {
	var counts []string
	for _, typ := range state.TypeOrder {
		if count := report.Resources[typ]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, typ))
		}
	}
	lines := []string{i18n.T("Resources: %s", orDash(strings.Join(counts, ", ")))}
	for _, layer := range report.Layers {
		lines = append(lines, layerVerdict(layer))
		for _, finding := range layer.Findings {
			lines = append(lines, draw.Indent("    ", wrapLong(severityLabel(finding.Severity)+draw.Safe(lint.Describe(finding)), width-4))...)
		}
		if layer.LibraryError != "" {
			// The library's error lists every name in the snapshot.
			const longest = 240
			said := draw.Cut(draw.Safe(layer.LibraryError), longest)
			lines = append(lines, draw.Indent("    ", draw.Wrap(i18n.T("The library says: %s", said), width-4, draw.Dim))...)
		}
	}
	return lines
}

// wrapLong spares the wrapper the lines that fit, of which a report may have thousands.
func wrapLong(line string, width int) []string {
	if len(line) <= width {
		return []string{line}
	}
	return draw.Wrap(line, width, draw.Plain)
}

func layerVerdict(layer lint.Layer) string {
	title := draw.Fit(lint.Title(layer.Name), len("ValidateAll  "))
	switch {
	case layer.Status == lint.Failed:
		return draw.Bad("✗ " + title + i18n.T("failed"))
	case layer.Status == lint.Skipped:
		return draw.Dim("- " + title + i18n.T("skipped, until the input can be read"))
	case slices.ContainsFunc(layer.Findings, func(f state.Finding) bool { return f.Severity == state.SeverityUnchecked }):
		return draw.Good("✓ " + title + i18n.T("passed, with some of it unchecked"))
	}
	return draw.Good("✓ " + title + i18n.T("passed"))
}

func severityLabel(severity string) string {
	switch severity {
	case state.SeverityWarning:
		return i18n.T("warning: ")
	case state.SeverityUnchecked:
		return i18n.T("unchecked: ")
	}
	return ""
}
