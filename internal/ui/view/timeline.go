package view

import (
	"cmp"
	"fmt"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/model/state"

	"github.com/charmbracelet/x/ansi"
)

// drawTimeline shows as many of the latest events as fit under a headline.
func drawTimeline(f frame) []string {
	const shown = 14
	return Events(f.Events[max(0, len(f.Events)-shown):], f.width)
}

// Events draws one line for each event.
func Events(events []state.Event, width int) []string {
	lines := make([]string, len(events))
	for i, event := range events {
		summary, tail := draw.Safe(event.LocalSummary()), ""
		if event.Source == state.SourceLab {
			summary = ": " + summary
		}
		if event.Count > 1 {
			tail = draw.Notable(fmt.Sprintf("x%d", event.Count))
		} else if event.Nonce != "" {
			tail = draw.Dim("nonce " + draw.Safe(event.Nonce))
		}
		if room := width - len("1234 controller ") - draw.Width(tail) - 1; event.Failed {
			summary = keepEnds(summary, room)
		}
		who := draw.Fit(draw.Safe(cmp.Or(event.Actor, event.Source)), len("controller"))
		lines[i] = draw.Spread(draw.Dim(fmt.Sprintf("%4d ", event.Seq))+who+" "+eventStyle(event)(summary), tail, width)
	}
	return lines
}

// keepEnds cuts the middle out of a failure, since a wrapped error has its cause at the end.
func keepEnds(text string, width int) string {
	excess, start := draw.Width(text)-width, width*2/5
	if excess <= 0 || width < 30 {
		return text
	}
	return ansi.Truncate(text, start, "") + ansi.TruncateLeft(text, start+excess+1, "…")
}

func eventStyle(event state.Event) draw.Style {
	switch {
	case event.Failed:
		return draw.Bad
	case event.Source == state.SourceLab:
		return draw.Code
	case event.Kind == "held":
		return draw.Notable
	}
	return draw.Plain
}
