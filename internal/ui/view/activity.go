package view

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// activityLine is a command, a watch event with the handler call that followed
// it, or a round with its first request.
type activityLine struct {
	text string
	// awaits is the subject of a watch event that has no handler call yet.
	awaits string
	// idle is the key of a round that did nothing.
	idle string
}

// activityLog turns the timeline into the story of one informer and its worker.
type activityLog struct {
	lines []activityLine
	round int // the line of a round that has done nothing so far, or -1
	// key is that round's, and failed the keys whose next round is a retry.
	key    string
	failed map[string]bool
}

// activity lists the last few things that the informer and the worker did in this step.
func (f frame) activity(shown int) []string {
	log := activityLog{round: -1, failed: map[string]bool{}}
	// A gateway's other informers and its rounds are not part of this picture.
	podsOnly := slices.Contains(f.Parts, state.PartGateway)
	for _, event := range f.Events {
		onPods := event.Type == "pods" || event.Source == state.SourceInformer && strings.Contains(event.Summary, " pods")
		if event.Seq >= f.since && (!podsOnly || onPods || event.Source == state.SourceLab) {
			log.add(event)
		}
	}
	if len(f.Queue.Processing) == 0 {
		log.endIdleRound()
	}
	var lines, idle []string
	for _, line := range log.lines {
		if line.idle == "" {
			idle = nil
		} else if idle = append(idle, line.idle); len(idle) > 1 {
			lines = lines[:len(lines)-1]
			line.text = i18n.T("rounds for %s: nothing to write", list(slices.Sorted(slices.Values(idle)), len(idle)))
		}
		lines = append(lines, line.text)
	}
	return lines[max(0, len(lines)-shown):]
}

func (l *activityLog) add(event state.Event) {
	summary := eventStyle(event)(draw.Safe(event.LocalSummary()))
	switch {
	case event.Source == state.SourceLab:
		l.append(draw.Dim(": " + draw.Safe(event.Summary)))
	case event.Actor != "controller" || event.Kind == "watch":
	case event.Kind == "BOOKMARK":
		l.append("<- BOOKMARK  " + draw.Dim(i18n.T("(the end of the list)")))
	case event.Kind == "ADDED" || event.Kind == "MODIFIED" || event.Kind == "DELETED":
		l.lines = append(l.lines, activityLine{text: "<- " + event.Kind + " " + draw.Safe(event.Subject), awaits: shortKey(event.Subject)})
	case strings.HasPrefix(event.Kind, "On"):
		l.addHandlerCall(event)
	case event.Kind == wire.NoteRound:
		l.beginRound(shortKey(event.Subject))
	case event.Kind == wire.NoteRetry:
		l.failed[shortKey(event.Subject)] = true
		l.endRound(draw.Bad(i18n.T("returns an error")))
	case event.Source == state.SourceInformer && (event.Kind == "list" || event.Kind == "relist"):
		// Events from before a list will get no handler call now.
		for i := range l.lines {
			l.lines[i].awaits = ""
		}
		l.append(summary)
	case event.Kind == "result" && !event.Failed:
		l.append(draw.Code(draw.Safe(event.Summary)))
	case l.round >= 0 && event.Status != 0 && event.Kind != "ERROR":
		l.endRound(summary)
	default:
		l.append(summary)
	}
}

func (l *activityLog) append(text string) { l.lines = append(l.lines, activityLine{text: text}) }

func (l *activityLog) beginRound(key string) {
	l.endIdleRound()
	if l.round, l.key = len(l.lines), key; l.failed[key] {
		delete(l.failed, key)
		l.key = "" // a retry is never one of a run of idle rounds
		l.append(draw.Notable(i18n.T("RETRY for %s: ", key)))
		return
	}
	l.append(i18n.T("round for %s: ", key))
}

func (l *activityLog) endIdleRound() {
	if l.round >= 0 {
		l.lines[l.round].idle = l.key
	}
	l.endRound(i18n.T("returns nil, and writes nothing"))
}

func (l *activityLog) endRound(outcome string) {
	if l.round >= 0 {
		l.lines[l.round].text += outcome
		l.round = -1
	}
}

func (l *activityLog) addHandlerCall(event state.Event) {
	key, call := shortKey(event.Subject), event.Kind
	if event.Gist != "" {
		call += " " + draw.Notable("("+draw.Safe(event.LocalGist())+")")
	}
	// A resync and a tombstone are the informer's own doing: no event brought them.
	i := slices.IndexFunc(l.lines, func(line activityLine) bool { return line.awaits == key })
	if i < 0 || event.Gist == "resync" || event.Gist == "tombstone" {
		l.lines = append(l.lines, activityLine{text: "   " + key})
		i = len(l.lines) - 1
	}
	const column = 28
	l.lines[i] = activityLine{text: draw.Fit(l.lines[i].text, max(column, draw.Width(l.lines[i].text))) + " -> handler." + call}
	if uids := event.Names; len(uids) == 2 {
		change := strings.Repeat(" ", column+len(" -> ")) + draw.Notable("UID "+shortUID(uids[0])+" -> "+shortUID(uids[1]))
		if l.lines = slices.Insert(l.lines, i+1, activityLine{text: change}); l.round > i {
			l.round++
		}
	}
}
