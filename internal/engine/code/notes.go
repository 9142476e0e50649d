package code

import (
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// noteEvent gives a note the messages that translate it. A host cannot, as lab/ knows no languages.
func noteEvent(note wire.Note) state.Event {
	event := state.Event{Source: note.Source, Kind: note.Kind, Subject: note.Subject, Gist: note.Gist, Summary: note.Text, Failed: note.Failed}
	switch note.Kind {
	case "list":
		event.Message = i18n.Say("list %s: a watch with sendInitialEvents", note.Args...)
	case "relist":
		event.Message = i18n.Say("relist %s: a watch with sendInitialEvents", note.Args...)
	case "resume":
		event.Message = i18n.Say("watch %s from resourceVersion %s", note.Args...)
	case wire.NoteRound:
		event.Message = i18n.Say("round %s", note.Subject)
	case wire.NoteRetry:
		event.Message = i18n.Say("retry %s: %s", note.Args...)
	case wire.NoteAnswer:
		event.Message = i18n.Say("a new answer queues %s", note.Subject)
	case wire.NoteSet:
		event.Message = i18n.Say("SetSnapshot returned")
	case "OnAdd", "OnUpdate", "OnDelete":
		event.GistMessage, event.Names = remark(note.Gist), note.Args // the old and the new UID, if they differ
		event.Message = i18n.Verbatim(note.Text + "  ").Then(event.GistMessage)
	}
	return event
}

// remark is what an informer's host says of a handler's call.
func remark(gist string) i18n.Message {
	switch gist {
	case "tombstone":
		return i18n.Say("tombstone")
	case "new UID":
		return i18n.Say("new UID")
	case "unchanged":
		return i18n.Say("unchanged")
	}
	return i18n.Verbatim(gist)
}
