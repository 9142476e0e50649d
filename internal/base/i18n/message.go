package i18n

import (
	"fmt"
	"slices"
	"strings"
)

// Message is a line that is stored now, and put into its reader's language when it is drawn.
type Message []Phrase

// Phrase is one piece of a Message.
type Phrase struct {
	// ID is its English format, whose only verb is %s.
	ID   string   `json:"id"`
	Args []string `json:"args"`
}

const verbatim = "%s"

// Say returns a message of one phrase. format must be a string literal, whose only verb is %s.
func Say(format string, args ...string) Message { return Message{{ID: format, Args: args}} }

// Verbatim returns a message that is the same in every language.
func Verbatim(text string) Message { return Message{{ID: verbatim, Args: []string{text}}} }

// Then returns m followed by more.
func (m Message) Then(more ...Message) Message { return slices.Concat(m, slices.Concat(more...)) }

// English is the message in English.
func (m Message) English() string {
	var line strings.Builder
	for _, phrase := range m {
		line.WriteString(phrase.fill(phrase.ID))
	}
	return strings.TrimSpace(line.String())
}

// Local is the message in the reader's language. It is english, the line that was stored beside
// it, if it is empty or has a phrase that this cplab does not know, as a recording's may.
func (m Message) Local(english string) string {
	if Current() == English || len(m) == 0 {
		return english
	}
	var line strings.Builder
	for _, phrase := range m {
		format, known := chinese()[phrase.ID]
		if phrase.ID == verbatim {
			format = verbatim
		} else if !known {
			return english
		}
		line.WriteString(phrase.fill(format))
	}
	return strings.TrimSpace(line.String())
}

func (p Phrase) fill(format string) string {
	args := make([]any, len(p.Args))
	for i, arg := range p.Args {
		args[i] = arg
	}
	return fmt.Sprintf(format, args...)
}
