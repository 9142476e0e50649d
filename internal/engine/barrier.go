package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
)

// Settle is the barrier. It returns once nothing more will happen unless someone acts, which is
// when every part says so at the same moment. The state then shows the insides as they are.
func (l *Lab) Settle(ctx context.Context) error {
	// A part is asked before those that it uses, as its reason is the more telling.
	var waits []Wait
	l.Store.Locked(func() {
		for _, m := range slices.Backward(l.members) {
			waits = append(waits, m.BeginWait())
		}
	})
	ctx, cancel := l.WithPatience(ctx, l.patience, ErrOutOfPatience)
	defer cancel()

	var reason string
	err := l.Store.Await(ctx, func() bool {
		reason = unsettled(waits)
		return reason == ""
	})
	for _, wait := range waits {
		if wait.Finish != nil {
			err = wait.Finish(err)
		}
	}
	if errors.Is(err, ErrOutOfPatience) {
		return i18n.Errorf("the lab did not settle within %s: %s", l.patience, reason)
	}
	return err
}

func unsettled(waits []Wait) string {
	if slices.ContainsFunc(waits, func(wait Wait) bool { return wait.Endless != nil && wait.Endless() }) {
		return ""
	}
	for _, wait := range waits {
		if reason := wait.Unsettled(); reason != "" {
			return reason
		}
	}
	return ""
}
