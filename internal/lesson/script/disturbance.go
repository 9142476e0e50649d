package script

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
)

// attempts is how often a run is tried on a machine that keeps disturbing it.
const attempts = 3

var leaseLost = regexp.MustCompile(`(?i)leader ?election lost|failed to renew lease`)

// LostLease reports whether a program's log says that it could not renew its Lease. That deadline
// runs on the wall clock, and is missed on a machine that is too busy.
func LostLease(s *state.State) bool { return slices.ContainsFunc(s.Program.Log, leaseLost.MatchString) }

// undisturbed repeats a run that failed while the machine was interfering with it. The
// lab's own deadlines allow for a pause, but those of the libraries inside it do not.
func undisturbed(ctx context.Context, run func() (Outcome, error)) (Outcome, error) {
	var disturbance error
	for range attempts {
		stop := patience.WatchForPause()
		outcome, err := run()
		_, broken := errors.AsType[*runner.CompileError](err)
		switch paused := stop(); {
		case ctx.Err() != nil || broken || err == nil && outcome.Failure == nil:
			return outcome, err
		case errors.Is(err, runner.ErrKilled):
			disturbance = err
		case err == nil && outcome.Failure.Crashed && LostLease(outcome.State):
			disturbance = fault.Environment.Wrap(i18n.Errorf("the program lost its Lease in each of %d attempts; try again when the machine is less busy", attempts))
		case paused:
			disturbance = fault.Environment.Wrap(i18n.Errorf("cplab stood still for seconds in each of %d attempts; try again when the machine is awake and less busy", attempts))
		default:
			return outcome, err
		}
	}
	return Outcome{}, disturbance
}
