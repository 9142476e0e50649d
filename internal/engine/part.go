package engine

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/model/state"
)

// Part is one piece of a lab, such as its cluster. Making one must start nothing: a lab also
// lists the commands of the parts that it lacks, and the manual those of a lab that never runs.
type Part interface {
	// Start runs beside the other parts' Start. One that needs another waits with Lab.AwaitPart.
	Start(context.Context) error
	// Stop undoes Start, however far that came. Parts stop in the reverse of their order.
	Stop()
	// Facts are the part's contributions to the state, from when every part has started.
	Facts() []state.Source
	// BeginWait is called under the store's lock as a barrier begins.
	BeginWait() Wait
	// Commands returns new commands for one use, since cobra's flags keep their values.
	Commands(Use) []*cobra.Command
}

// Wait is one part's share of one barrier.
type Wait struct {
	// Unsettled says what the part has yet to do, or returns "". It runs under the store's
	// lock, after each change.
	Unsettled func() string
	// Endless, unless it is nil, reports a loop that would keep the other parts busy for ever.
	// The barrier then ends, and leaves the loop to be looked at. It runs as Unsettled does.
	Endless func() bool
	// Finish, unless it is nil, may replace the barrier's result. It runs without the lock.
	Finish func(error) error
}

// Supervisor is a Part that runs outside processes.
type Supervisor interface {
	// PIDs are those of the processes that the lab may be waiting for.
	PIDs() []int
	// MachineFault returns an error of the environment if one of them has been killed from outside.
	MachineFault(context.Context) error
}

// Inquirer is a Part that has to ask for some of what why needs.
type Inquirer interface {
	// Inquire puts the answers in the state. It changes nothing else. subjects is why's arguments.
	Inquire(ctx context.Context, subjects []string)
}

// member is a part that a lab has.
type member struct {
	Part
	started chan struct{}
	err     error // Start's; set before started is closed
}
