package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// The views of a whole program.
const (
	Program = "program"
	Log     = "log"
)

var programViews = []definition{
	{Program, []string{state.PartProgram}, drawProgram},
	{Log, []string{state.PartProgram}, drawLog},
}

// drawProgram shows the latest that passed between the user, the API server and the program.
func drawProgram(f frame) []string {
	if f.ControlPlane.WireOnly() {
		return drawControlPlane(f)
	}
	const shownLines = 14
	shown := Exchanges(f.Events)
	shown = shown[max(0, len(shown)-shownLines):]
	for len(shown) > 1 && len(Diagram(shown, f.width)) > shownLines {
		shown = shown[1:]
	}
	return draw.Stack(append(f.programLines(), f.gateLines()...), Diagram(shown, f.width))
}

func (f frame) programLines() []string {
	status := draw.Good(i18n.T("running"))
	switch {
	case f.Program.Starts == 0:
		status = draw.Dim(i18n.T("not started yet"))
	case !f.Code.Running && f.Code.Crash == "":
		status = draw.Notable(i18n.T("ended, with the exit code %d", f.Program.ExitCode))
	case !f.Code.Running:
		status = draw.Bad(i18n.T("ENDED: the log tab has its last words, and code restart starts it again"))
	case !f.Program.Connected && !f.Program.Listening:
		status = draw.Notable(i18n.T("running, and has not connected"))
	}
	lines := []string{draw.Strong(draw.Safe(f.Program.Name)) + "  " + status}
	var watched []string
	for _, w := range f.Program.Watches {
		if w.Held {
			lines = append(lines, draw.Notable(i18n.T("The lab holds its watch on %s. Events behind: %d", draw.Safe(w.Resource), w.Behind)))
		} else if w.Open {
			watched = append(watched, w.Resource)
		}
	}
	if len(watched) > 0 {
		lines[0] += draw.Dim("  " + i18n.T("watches %s", list(watched, len(watched))))
	}
	return lines
}

func drawLog(f frame) []string {
	if len(f.Program.Log) == 0 {
		return f.note(i18n.T("The program has printed nothing."))
	}
	return f.logLines(f.Program.Log)
}

func (f frame) logLines(log []string) []string {
	var lines []string
	for _, line := range log {
		wrapped := draw.Wrap(draw.Safe(strings.ReplaceAll(line, "\t", " ")), f.width-2, draw.Plain)
		for i, piece := range wrapped {
			lines = append(lines, strings.Repeat("  ", min(i, 1))+piece)
		}
	}
	return lines
}

// Exchanges keeps the events that a Diagram shows. It leaves out Leases, Events, and the opening
// of lists and watches, unless they fail.
func Exchanges(events []state.Event) []state.Event {
	var kept []state.Event
	for _, event := range withoutRepeatedEntries(events) {
		routine := state.Housekeeping(event.Type) || !event.Failed && (event.Kind == "list" || event.Kind == "watch" || event.Kind == "BOOKMARK")
		if event.Source == state.SourceAPI && !routine || event.Source == state.SourceLab || event.Source == state.SourceCode || event.Source == state.SourceRegistry {
			kept = append(kept, event)
		}
	}
	return kept
}

// Diagram draws events as a sequence diagram, with time running down.
func Diagram(events []state.Event, width int) []string {
	if len(events) == 0 {
		return nil
	}
	const narrowest, widest = 40, 110
	width = min(max(width, narrowest), widest)
	left := width / 3
	d := diagram{left: left - 1, right: width - left - 2}
	server := i18n.T("API server")
	lines := []string{draw.Strong(draw.Spread(draw.Fit(i18n.T("user"), left-draw.Width(server)/2)+server, i18n.T("program"), width))}
	for _, event := range events {
		lines = append(lines, d.event(event)...)
	}
	return lines
}

// Schedule draws the events of one of explore's schedules, less the middle of a long one.
func Schedule(events []state.Event, width int) []string {
	const head, tail = 24, 8
	events = Exchanges(events)
	if left := len(events) - head - tail; left > 1 {
		return slices.Concat(Diagram(events[:head], width), []string{draw.Dim("… " + i18n.T("and %d more", left))}, Diagram(events[head+left:], width)[1:])
	}
	return Diagram(events, width)
}

// diagram has the room between each two of the three lifelines.
type diagram struct{ left, right int }

func (d diagram) event(event state.Event) []string {
	label, style := draw.Safe(strings.TrimPrefix(event.LocalSummary(), "<- ")), eventStyle(event)
	if event.Source == state.SourceRegistry && !event.Failed {
		label, _, _ = strings.Cut(shortUIDs(label), "  ") // the name has the UID
	}
	if event.Count > 1 {
		label += fmt.Sprintf("  x%d", event.Count)
	}
	sent := event.Kind == strings.ToUpper(event.Kind) // a watch event
	switch {
	case event.Source == state.SourceLab:
		return draw.Indent(draw.Code(": "), draw.Wrap(label, d.left+d.right+1, style))
	case event.Source != state.SourceAPI:
		var lines []string
		for _, line := range draw.Wrap(label, d.right-2, style) {
			lines = append(lines, d.row("", draw.Spread("", line+" ", d.right)))
		}
		return lines
	case event.Actor == "controller":
		return d.arrow(label, style, sent, d.right, func(cell string) string { return d.row("", cell) })
	}
	if event.Actor != "user" {
		label = draw.Safe(event.Actor) + ": " + label
	} else if !event.Failed { // the command above it says the rest
		label, _, _ = strings.Cut(label, "  ")
		label = draw.Cut(label, d.left-arrowEnds)
	}
	return d.arrow(label, style, !sent, d.left, func(cell string) string { return d.row(cell, "") })
}

func (d diagram) row(left, right string) string {
	line := draw.Dim("│")
	return line + draw.Fit(left, d.left) + line + draw.Fit(right, d.right) + line
}

const arrowEnds = len("<- ") + len(" ->")

// arrow puts the start of a label on an arrow, and the rest under it.
func (diagram) arrow(label string, style draw.Style, rightwards bool, room int, row func(cell string) string) []string {
	var lines []string
	for i, text := range draw.Wrap(label, room-arrowEnds, style) {
		shaft := strings.Repeat("─", max(room-arrowEnds-draw.Width(text), 0)+1)
		switch {
		case i > 0:
			lines = append(lines, row("   "+text))
		case rightwards:
			lines = append(lines, row("── "+text+" "+shaft+">"))
		default:
			lines = append(lines, row("<─ "+text+" "+shaft+"─"))
		}
	}
	return lines
}
