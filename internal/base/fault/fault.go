// Package fault says whose fault an error is, which decides cplab's exit code
// and keeps a broken machine from being scored as a wrong answer.
package fault

import "errors"

// Kind is a class of error. Its value is the exit code.
type Kind int

// The kinds of error.
const (
	Failed      Kind = 1 // a check or a lab command failed
	Usage       Kind = 2 // bad usage, or an unreadable input
	Environment Kind = 3 // no Go, no running lab, a full disk
)

type classified struct {
	error
	kind Kind
}

func (c classified) Unwrap() error { return c.error }

// Wrap marks err as being of this kind, unless it is nil or already has one.
func (k Kind) Wrap(err error) error {
	if _, marked := errors.AsType[classified](err); err == nil || marked {
		return err
	}
	return classified{error: err, kind: k}
}

// KindOf returns the kind that err was marked with, or Failed.
func KindOf(err error) Kind {
	if c, ok := errors.AsType[classified](err); ok {
		return c.kind
	}
	return Failed
}
