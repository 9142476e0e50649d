package program

import (
	"context"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
)

// Commands implements engine.Part. Those of the watches and the gate apply to a program too.
func (p *Part) Commands(use engine.Use) []*cobra.Command {
	command := func(name, short string, run func(context.Context) error) *cobra.Command {
		return &cobra.Command{Use: name, Short: short, Args: cmdtree.Exactly(0), RunE: func(cmd *cobra.Command, _ []string) error { return run(cmd.Context()) }}
	}
	var detach bool
	var within time.Duration
	terminate := command("terminate", i18n.T("Send a whole program SIGTERM, and wait for it to end"), func(ctx context.Context) error {
		if within > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, within, i18n.Errorf("the program has not ended within %s", within))
			defer cancel()
		}
		return p.terminate(ctx, detach)
	})
	terminate.Flags().DurationVar(&within, "within", 0, i18n.T("wait no longer than this by the clock, however slow the machine"))
	terminate.Flags().BoolVar(&detach, "detach", false, i18n.T("do not wait for it to end"))
	run := &cobra.Command{
		Use: "run [-- ARGUMENT...]", Short: i18n.T("Start a whole program, and wait for it to end by itself"), Args: cmdtree.AtLeast(0),
		RunE: func(cmd *cobra.Command, args []string) error { return p.runToEnd(cmd.Context(), args) },
	}
	code := cmdtree.Group("code", "", engine.Needs(state.PartProgram,
		command("start", i18n.T("Start a whole program that is not running"), p.begin),
		command("stop", i18n.T("Kill a whole program, until code start"), func(context.Context) error {
			p.kill()
			return nil
		}),
		terminate, run,
		command("rest", i18n.T("Wait until a whole program has been quiet for 0.3 s"), p.rest),
	)...)
	return append(engine.Needs(state.PartProgram, p.programCommands(use)), code)
}

func (p *Part) begin(ctx context.Context) error {
	if p.lab.State().Code.Running {
		return fault.Usage.Wrap(i18n.Errorf("the program is running; to start it afresh, run: code restart"))
	}
	return p.Restart(ctx)
}

func (p *Part) terminate(ctx context.Context, detach bool) error {
	var r *run
	p.store.Locked(func() {
		if p.running() {
			r, p.run.awaited = p.run, true
		}
	})
	if r == nil {
		return i18n.Errorf("the program is not running; start it with: code start")
	}
	if r.Signal(syscall.SIGTERM); detach {
		return nil
	}
	return p.awaitEnd(ctx)
}

func (p *Part) runToEnd(ctx context.Context, args []string) error {
	if err := p.launch(ctx, true, args); err != nil {
		return err
	}
	return p.awaitEnd(ctx)
}

func (p *Part) awaitEnd(ctx context.Context) error {
	err := p.Expect(ctx, func() bool { return !p.lab.State().Code.Running })
	if err != nil && ctx.Err() == nil {
		return i18n.Errorf("the program has not ended: %w", err)
	}
	return err
}

func (p *Part) rest(ctx context.Context) error {
	result, err := p.Await(ctx, Wish{Quiet: DefaultQuiet, Rewrites: RestlessWrites})
	if err == nil && result.End == Restless {
		return result.restless()
	}
	return err
}

// RestlessWrites is how often a program that is being judged may write one object after one command.
const RestlessWrites = 100

// Expect returns nil as soon as met does, and otherwise says why the program will not bring it about.
func (p *Part) Expect(ctx context.Context, met func() bool) error {
	result, err := p.Await(ctx, Wish{Patience: p.idle(), Rewrites: RestlessWrites, Until: func(*state.State) bool { return met() }})
	if err != nil || result.End == Granted {
		return err
	}
	if result.End == Restless {
		return result.restless()
	}
	// It may be the lab that is slow.
	if err := p.lab.Settle(ctx); err != nil || met() {
		return err
	}
	if result.End == Ended {
		return p.expectWithout(ctx, met)
	}
	return i18n.Errorf("the lab waited until the program had been idle for %s", p.idle())
}

// expectWithout waits for what follows the end of a program that has not crashed. The gate, for
// one, hears only later that its connections are closed.
func (p *Part) expectWithout(parent context.Context, met func() bool) error {
	gone := i18n.Errorf("the program is not running")
	ctx, cancel := p.lab.WithPatience(parent, p.idle(), gone)
	defer cancel()
	for {
		current, changed := p.store.Current()
		if met() {
			return nil
		}
		if current.Code.Crash != "" {
			return gone
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (r Result) restless() error {
	if r.Activity.Busiest == "" {
		return i18n.Errorf("the program never goes quiet")
	}
	return i18n.Errorf("the program keeps writing %s", r.Activity.Busiest)
}
