package view

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// party is who a lane of the sequence belongs to.
type party int

const (
	byUser party = iota
	byInformer
	byController
	byWaiter
)

// move is one entry of the sequence.
type move struct {
	party party
	text  string
	event state.Event
	idle  bool // a whole round that changed nothing
}

func (m move) beginsRound() bool { return m.event.Kind == "read" }

// sequence lists the latest moves on an instance and its Deployment, in a lane
// for each of parties.
func (f frame) sequence(name string, shown int, parties ...party) []string {
	var rows [][]string
	for _, m := range f.moves(name) {
		lane := slices.Index(parties, m.party)
		if lane < 0 {
			continue
		}
		if m.party == byWaiter && len(rows) > 0 {
			rows[len(rows)-1][1+lane] = "-> " + m.text // beside the write that the waiter saw
			continue
		}
		row := make([]string, 1+len(parties))
		row[1+lane] = m.text
		rows = append(rows, row)
	}
	rows = rows[max(0, len(rows)-shown):]
	// A change by the user starts a story, so what comes before the first is left out.
	if first := slices.IndexFunc(rows, func(row []string) bool { return row[1] != "" }); first > 0 {
		rows = rows[first:]
	}
	for i, row := range rows {
		row[0] = draw.Dim(fmt.Sprint(i + 1))
	}
	titles := []string{byUser: i18n.T("user"), byInformer: "informer", byController: i18n.T("controller"), byWaiter: i18n.T("waiter")}
	heading := []string{""}
	for _, party := range parties {
		heading = append(heading, titles[party])
	}
	return draw.Table(f.width, append([][]string{draw.Heading(heading...)}, rows...)...)
}

// moves describes the events on name. A run of rounds that only read is one move.
func (f frame) moves(name string) []move {
	var all []move
	for _, event := range f.Events {
		m := move{event: event}
		if m.party, m.text = describeMove(event); m.text == "" || shortKey(event.Subject) != name {
			continue
		}
		if event.Count > 1 {
			m.text += fmt.Sprintf(" x%d", event.Count)
		}
		all = append(all, m)
	}

	var moves []move
	var inIdleRound bool
	for i, m := range all {
		if m.beginsRound() {
			inIdleRound = f.onlyReads(all[i+1:])
			if inIdleRound && (len(moves) == 0 || !moves[len(moves)-1].idle) {
				moves = append(moves, move{party: byController, text: i18n.T("reads, and writes nothing"), idle: true})
			}
		}
		if !inIdleRound || m.party != byController {
			moves = append(moves, m)
		}
	}
	return moves
}

// onlyReads reports whether the round that goes on with rest has ended, and did nothing but read.
func (f frame) onlyReads(rest []move) bool {
	for _, m := range rest {
		if m.beginsRound() {
			return true
		}
		if m.party == byController && m.event.Kind != "get" {
			return false
		}
	}
	return len(f.Queue.Processing) == 0
}

// describeMove returns "" for an event that the sequence leaves out.
func describeMove(event state.Event) (party, string) {
	switch {
	case event.Kind == "told" && event.Failed:
		return byWaiter, draw.Bad(i18n.T("\"%s is ready\"", event.Version))
	case event.Kind == "told":
		return byWaiter, draw.Good(i18n.T("\"%s is ready\"", event.Version))
	case event.Kind == "read":
		return byController, i18n.T("reads %s", draw.Safe(event.Gist))
	case event.Kind == wire.NoteRetry:
		return byController, draw.Bad(i18n.T("the round fails"))
	case event.Source == state.SourceRegistry && event.Kind == "registered":
		return byController, i18n.T("registers it")
	case event.Source != state.SourceAPI:
		return 0, ""
	case event.Actor == "controller" && slices.Contains([]string{"ADDED", "MODIFIED", "DELETED"}, event.Kind):
		return byInformer, event.Kind + " " + noun(event.Type)
	}
	return describeRequest(event)
}

func describeRequest(event state.Event) (party, string) {
	who, gist := byUser, draw.Safe(event.LocalGist())
	if event.Actor == "controller" {
		who = byController
	}
	what := gist
	if event.Type == "deployments" || gist == "" || who == byController && event.Type == "gatewayinstances" {
		what = strings.TrimSpace(noun(event.Type) + " " + gist)
	}
	writes := slices.Contains([]string{"create", "update", "patch"}, event.Kind)
	switch {
	case event.Kind == "held" && gist == "":
		return who, draw.Notable(i18n.T("%s: held by the lab", strings.Fields(event.Summary)[0]+" "+noun(event.Type)))
	case event.Kind == "held":
		return who, draw.Notable(i18n.T("%s: held by the lab", what))
	case event.Kind == "get" && event.Type == "gatewayinstances" && who == byController && !event.Failed:
		return who, i18n.T("reads again, sees %s", gist)
	case event.Kind == "delete" && event.Failed:
		return who, draw.Bad(i18n.T("deletes %s: refused, %d", noun(event.Type), event.Status))
	case event.Kind == "delete":
		return who, i18n.T("deletes %s", noun(event.Type))
	case writes && event.Failed:
		return who, draw.Bad(i18n.T("writes %s: refused, %d", what, event.Status))
	case writes && who == byUser && event.Type != "deployments":
		return who, what
	case writes && who == byUser && event.Status == http.StatusCreated:
		return who, i18n.T("creates a new %s", what)
	case writes:
		return who, i18n.T("writes %s", what)
	}
	return 0, ""
}

func noun(resource string) string {
	switch resource {
	case "gatewayinstances":
		return i18n.T("instance")
	case "deployments":
		return "Deployment"
	}
	return strings.TrimSuffix(resource, "s")
}
