package doctor

import (
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
)

// Lines draws the report for a person.
func (r Report) Lines(width int) []string {
	titles := map[string]string{
		"go": "Go", "envoy": "Envoy", "modules": i18n.T("Modules"), "disk": i18n.T("Disk"), "confinement": i18n.T("Confinement"),
		"terminal": i18n.T("Terminal"), "kubernetes": "Kubernetes", "engine": i18n.T("Containers"), "workspace": i18n.T("Workspace"),
	}
	const margin = 14
	lines := []string{"cplab " + r.Version, ""}
	for _, check := range r.Checks {
		text := draw.Wrap(draw.Safe(check.Message), width-margin, draw.Plain)
		text = append(text, draw.Wrap(check.Remedy, width-margin, draw.Strong)...)
		lines = append(lines, draw.Indent(draw.Fit(check.Status.sign()+" "+titles[check.Name], margin), text)...)
	}
	if r.Passed {
		return append(lines, "", i18n.T("This machine can run the course."))
	}
	return append(lines, "", i18n.T("Mend what is marked ✗, and run cplab doctor again."))
}

func (s Status) sign() string {
	switch s {
	case Warning:
		return draw.Notable("!")
	case Skipped:
		return "-"
	}
	sign, style := draw.Mark(s == Passed)
	return style(sign)
}
