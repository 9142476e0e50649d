package state

import (
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
)

// The state is always in English, so that no expectation depends on the language
// and a recording plays in either. These are the lab's own words in it, by source.
var (
	injected = i18n.NewPhrase("injected by the lab")
	deleting = i18n.NewPhrase("%s, deleting, finalizers: %s")
	phrases  = map[string][]i18n.Phrase{
		SourceXDS: {
			i18n.NewPhrase("stream opened by node %s"),
			i18n.NewPhrase("stream closed"),
			i18n.NewPhrase("stream refused: %s"),
			i18n.NewPhrase("%s-> subscribe %s, has %s"),
			i18n.NewPhrase("%s<- %s removed %s"),
			i18n.NewPhrase("held: %s"),
		},
		SourceCache: {
			i18n.NewPhrase("publish under key %s"),
			i18n.NewPhrase("update the LinearCache"),
		},
		SourceAPI: {
			i18n.NewPhrase("%s (injected by the lab)"),
			i18n.NewPhrase("%s (changed by the lab's webhook)"),
			i18n.NewPhrase("%s  held%s"),
			i18n.NewPhrase("generation %s of %s is rolled out"),
			deleting,
		},
		SourceInformer: {
			i18n.NewPhrase("list %s: a watch with sendInitialEvents"),
			i18n.NewPhrase("relist %s: a watch with sendInitialEvents"),
			i18n.NewPhrase("watch %s from resourceVersion %s"),
		},
		SourceQueue: {
			i18n.NewPhrase("round %s"),
			i18n.NewPhrase("retry %s: %s"),
		},
		SourceRegistry: {
			i18n.NewPhrase("registration %s registered  uid %s"),
			i18n.NewPhrase("registration %s to be removed  uid %s"),
			i18n.NewPhrase("registration %s removed  uid %s"),
			i18n.NewPhrase("%s registration %s (injected by the lab)"),
		},
		"gateway": {
			i18n.NewPhrase("a new answer queues %s"),
			i18n.NewPhrase("SetSnapshot returned"),
		},
	}
)

// LocalSummary is Summary in the reader's language.
func (e Event) LocalSummary() string {
	summary := e.Summary
	if call, found := strings.CutSuffix(summary, e.Gist); found && e.Source == SourceInformer {
		summary = call + e.LocalGist()
	}
	for _, phrase := range phrases[e.Source] {
		summary = phrase.Translate(summary)
	}
	return summary
}

// LocalGist is Gist in the reader's language.
func (e Event) LocalGist() string {
	if e.Source == SourceAPI {
		return deleting.Translate(e.Gist)
	}
	switch e.Gist {
	case "tombstone":
		return i18n.T("tombstone")
	case "new UID":
		return i18n.T("new UID")
	case "unchanged":
		return i18n.T("unchanged")
	}
	return e.Gist
}

// LocalSummary is Summary in the reader's language.
func (m HeldMessage) LocalSummary() string {
	return Event{Source: SourceXDS, Summary: m.Summary}.LocalSummary()
}

// LocalRefusal is Refusal in the reader's language, if the words are the lab's.
func (w Write) LocalRefusal() string { return injected.Translate(w.Refusal) }
