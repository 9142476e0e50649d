package view

import (
	"fmt"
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
		if layer.Reason != "" {
			lines = append(lines, draw.Indent("    ", draw.Wrap(draw.Safe(layer.Reason), width-4, draw.Dim))...)
		}
		for _, finding := range layer.Findings {
			lines = append(lines, draw.Indent("    ", wrapLong(severityLabel(finding.Severity)+draw.Safe(lint.Describe(finding)), width-4))...)
		}
		if layer.LibraryError != "" && layer.Status == lint.Failed {
			// The library's error lists every name in the snapshot.
			const longest = 240
			said := draw.Cut(draw.Safe(layer.LibraryError), longest)
			lines = append(lines, draw.Indent("    ", draw.Wrap(i18n.T("The library says: %s", said), width-4, draw.Dim))...)
		}
	}
	return append(lines, draw.Wrap(lintSummary(report), width, draw.Plain)...)
}

// lintSummary approves only if every layer has seen everything.
func lintSummary(report lint.Report) string {
	var failed, skipped, partial []string
	warned := false
	for _, layer := range report.Layers {
		warned = warned || layer.Has(state.SeverityWarning)
		switch title := lint.Title(layer.Name); {
		case layer.Status == lint.Failed:
			failed = append(failed, title)
		case layer.Status == lint.Skipped:
			skipped = append(skipped, title)
		case layer.Has(state.SeverityUnchecked):
			partial = append(partial, title)
		}
	}
	sentences := []string{i18n.T("No layer failed.")}
	if len(failed) > 0 {
		sentences[0] = i18n.T("Failed: %s.", strings.Join(failed, ", "))
	} else if warned {
		sentences[0] = i18n.T("No layer failed, but there are warnings.")
	} else if report.Complete {
		return i18n.T("Every layer passed.")
	}
	if len(skipped) > 0 {
		sentences = append(sentences, i18n.T("These layers were not checked: %s.", strings.Join(skipped, ", ")))
	}
	if len(partial) > 0 {
		sentences = append(sentences, i18n.T("These left some of it unchecked: %s.", strings.Join(partial, ", ")))
	}
	return strings.Join(sentences, " ")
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
		return draw.Dim("- " + title + i18n.T("not checked"))
	case layer.Has(state.SeverityWarning):
		return draw.Notable("! " + title + i18n.T("passed, with warnings"))
	case layer.Has(state.SeverityUnchecked):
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
