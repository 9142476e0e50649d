package state

import "github.com/cplab/cplab/internal/base/i18n"

// The state's text is always English, so that no expectation depends on the language and a
// recording plays in either. Where the words are the lab's own, a message stands beside them.

// RefusalInjected is the Refusal of a write that the lab made fail.
const RefusalInjected = "injected by the lab"

// LocalSummary is Summary in the reader's language.
func (e Event) LocalSummary() string { return e.Message.Local(e.Summary) }

// LocalGist is Gist in the reader's language.
func (e Event) LocalGist() string { return e.GistMessage.Local(e.Gist) }

// LocalSummary is Summary in the reader's language.
func (m HeldMessage) LocalSummary() string { return m.Message.Local(m.Summary) }

// LocalRefusal is Refusal in the reader's language, if the words are the lab's.
func (w Write) LocalRefusal() string {
	if w.Refusal == RefusalInjected {
		return i18n.T("injected by the lab")
	}
	return w.Refusal
}

// spell sets an English text from its message, if there is one, and bounds both.
func spell(text *string, message *i18n.Message) {
	if len(*message) > 0 {
		*text = message.English()
	}
	if len(*text) > LongestText {
		*text, *message = Clip(*text), nil
	}
}
