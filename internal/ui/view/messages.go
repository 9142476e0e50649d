package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawMessages shows what one client and the control plane have said to each
// other about one type. Its focus is a client and a type.
func drawMessages(f frame) []string {
	const shown, arrowWidth = 10, 48
	stream, connected := f.focusStream()
	if !connected {
		return f.note(i18n.T("No client is connected."))
	}
	typ := cmp.Or(f.focused(state.TypeOrder), "EDS")
	width := min(arrowWidth, f.width*2/3)

	var lines []string
	for _, event := range f.Events {
		if event.Source == state.SourceXDS && event.Actor == stream.Name && event.Type == typ {
			lines = append(lines, arrow(event, width))
		}
		i := slices.IndexFunc(f.Publishes, func(p state.Publish) bool { return p.Seq == event.Seq })
		if i >= 0 && f.Publishes[i].Key == stream.Key && f.Publishes[i].Error == "" && len(lines) > 0 {
			lines = append(lines, draw.Spread("|", "|", width)+" "+draw.Notable("SetSnapshot "+orDash(f.Publishes[i].Version)))
		}
	}
	server := i18n.T("CACHE (key %s)", orDash(stream.Key))
	if f.ControlPlane.WireOnly() {
		server = i18n.T("CONTROL PLANE")
	}
	heading := draw.Fit(i18n.T("CLIENT %s", draw.Safe(stream.Name))+" ("+typ+")", width-1) + server
	lines = append([]string{draw.Strong(heading)}, lines[max(0, len(lines)-shown):]...)
	if sub := stream.Types[typ]; sub.Parked {
		lines = append(lines, draw.Spread("|", "|", width)+" "+i18n.T("a watch is parked"))
	}
	return draw.Stack(lines, f.lastRequest(stream))
}

func arrow(event state.Event, width int) string {
	from, to, style := "|--", "->|", draw.Plain
	text := i18n.T("version %s, nonce %s", orDash(event.Version), orDash(event.Nonce))
	switch event.Kind {
	case "request":
		text = i18n.T("asks for %s", cmp.Or(list(event.Names, len(event.Names)), "*"))
	case "response":
		from, to, text = "|<-", "--|", orDash(list(event.Names, len(event.Names)))+": "+text
	case "ack":
		text, style = "ACK: "+text, draw.Good
	case "nack":
		text, style = "NACK: "+text, draw.Bad
	default:
		text = draw.Safe(event.LocalSummary())
	}
	room := width - len(from) - len(to)
	text = draw.Cut(" "+text+" ", room)
	return from + style(text) + strings.Repeat("-", max(room-draw.Width(text), 0)) + to
}
