// Package wire defines the messages between cplab and the child process that
// runs the code under study. Both ends are always built from the same lab/, so
// nothing here is a stable API, and exercises have no use for it.
package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"slices"
)

// The child inherits two pipes, which leaves stdout and stderr to the learner.
// Each carries the lines that Send makes.
const (
	CallsFD    = 3 // Call, to the child
	MessagesFD = 4 // Message, from the child
)

// MemoryLimit bounds the child's heap, in bytes. It is far above any lesson's needs, and
// below what a small grading machine has.
const MemoryLimit = 512 << 20

// Method names a call, and ties it to the types of its parameters and result.
type Method[Params, Result any] string

// None stands for no parameters, or no result.
type None struct{}

// Call asks the child to run a method. Calls run concurrently.
type Call struct {
	ID     uint64          `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"-"`
}

// Message is the reply to the Call with the same ID. With no ID it is a Note,
// or, with neither, says that the insides have changed since the last dump.
type Message struct {
	ID     uint64          `json:"id,omitempty"`
	Result json.RawMessage `json:"-"`
	Error  string          `json:"error,omitempty"`
	Note   *Note           `json:"note,omitempty"`
}

// Send writes a line: the envelope, a tab, and its Params or Result. Inside the envelope,
// a large body would be scanned three more times.
func Send[E Call | Message](w io.Writer, envelope E, body json.RawMessage) error {
	head, err := json.Marshal(envelope)
	if err == nil {
		_, err = w.Write(slices.Concat(head, []byte("\t"), body, []byte("\n")))
	}
	return err
}

// Receive undoes Send.
func Receive[E Call | Message](r *bufio.Reader, envelope *E, body *json.RawMessage) error {
	line, err := r.ReadBytes('\n')
	if err != nil {
		return err
	}
	line, *body, _ = bytes.Cut(line, []byte("\t"))
	return json.Unmarshal(line, envelope)
}

// Note is something that happened inside the child and left no trace on a wire.
type Note struct {
	Source  string `json:"source"`
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
	Gist    string `json:"gist"`
	Failed  bool   `json:"failed"`
	// Args stand in for Text in the kinds that cplab words itself, in the reader's language.
	Args []string `json:"args"`
}

// The kinds of Note that a workqueue's loop sends. Each one's Subject is the key.
const (
	NoteRound = "round" // a round begins
	NoteRetry = "retry" // it has returned an error
)

// NotesHeader is, on a request of the child's, how many Notes the child had sent before it. The
// two travel separately, and this lets the timeline show a round before its requests.
const NotesHeader = "Cplab-Notes"

// Ping does nothing. Its reply follows every Note that was sent before it.
const Ping Method[None, None] = "host.ping"
