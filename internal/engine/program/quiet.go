package program

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
)

// A program's queue and timers cannot be seen, so it can never be known to have finished. What can
// be known is for how long it has been quiet: with no news on the wire, and no thread that wants a
// core. A slow machine makes that time pass more slowly, and so cannot make a program seem done.
const (
	shortestTick, longestTick = 5 * time.Millisecond, 50 * time.Millisecond
	// busyDiscount is how much more slowly it passes while the program works and says nothing. It
	// must pass, or a program that spins would be waited for without end.
	busyDiscount = 10
	// barrierRewrites is how often a program may write one object before a barrier gives up on it.
	barrierRewrites = 25
	// startQuiet is how long a program that has just started may sit idle before it connects.
	startQuiet = 5 * time.Second
)

// Wish is what to wait for. Wait for what must become true, and let Patience be generous: it is
// reached only by a program that is wrong.
type Wish struct {
	// Until, unless it is nil, is what should become true.
	Until func(*state.State) bool
	// Quiet is how long the program must then have been quiet.
	Quiet time.Duration
	// Patience is the quiet after which Until is given up.
	Patience time.Duration
	// Rewrites is how often the program may write one object, since the last lab command.
	Rewrites int
}

// End is how a wait ended.
type End int

// The ends of a wait.
const (
	Granted  End = iota // Until was true, and the program quiet
	Denied              // the program stayed quiet, and Until false
	Restless            // it keeps writing one object, or never leaves the wire alone
	Ended               // it is not running
)

// Result is what came of a wait.
type Result struct {
	End End
	// State is the one on which that was decided.
	State *state.State
	// Pause is the longest quiet after which the program still did something.
	Pause time.Duration
	// Activity names the object that a restless program writes most.
	Activity apigate.Activity
}

// These end the wait for a program that keeps writing, but slowly, or to ever new objects.
const (
	longestUnrest  = time.Minute
	newsPerRewrite = 50
)

// Await waits for a wish. It needs no turn, so a lab command may run meanwhile.
func (p *Part) Await(ctx context.Context, wish Wish) (Result, error) {
	var result Result
	var quiet, total time.Duration
	for news, first := -1, -1; ; {
		var r *run
		var running bool
		p.store.Locked(func() {
			if r, running = p.run, p.running(); p.cluster != nil {
				result.Activity = p.cluster.Gate.Activity()
			}
		})
		if result.Activity.News != news {
			news, result.Pause, quiet = result.Activity.News, max(result.Pause, quiet), 0
		}
		if first < 0 {
			first = news
		}
		restless := result.Activity.Rewrites > wish.Rewrites || news-first > newsPerRewrite*wish.Rewrites
		switch {
		case !running:
			result.End, result.State = Ended, p.lab.State()
			return result, nil
		case restless || total > wish.Patience+wish.Quiet+longestUnrest:
			result.End, result.State = Restless, p.lab.State()
			return result, nil
		case quiet >= wish.Quiet:
			if result.State = p.lab.State(); wish.Until == nil || wish.Until(result.State) {
				return result, nil
			}
			if quiet >= wish.Patience {
				result.End = Denied
				return result, nil
			}
		}

		tick := min(max(quiet/4, shortestTick), longestTick)
		select {
		case <-time.After(tick):
		case <-ctx.Done():
			return result, context.Cause(ctx)
		}
		// To look at the threads is costly, and needless after news, which starts the count again.
		var heard bool
		p.store.Locked(func() { heard = p.cluster != nil && p.cluster.Gate.Activity().News != news })
		if result.Activity.Busy || heard || r.Busy() {
			tick /= busyDiscount
		}
		quiet, total = quiet+tick, total+tick
	}
}

// Restart is Launch, and then waits until the program listens or has connected, and watches all that it did
// before. One that stays idle instead is left to be looked at.
func (p *Part) Restart(ctx context.Context) (err error) {
	before, started := p.lab.State().Program, p.surroundings.Restarting()
	defer func() { err = cmp.Or(err, started()) }()
	if err := p.Launch(ctx); err != nil {
		return err
	}
	_, err = p.Await(ctx, Wish{Patience: startQuiet, Rewrites: barrierRewrites, Until: func(s *state.State) bool {
		up := s.Program.Connected || s.Program.Listening || before.Starts > 0 && !before.Connected && p.options.Project == nil
		return up && !slices.ContainsFunc(before.Watches, func(old state.ProgramWatch) bool {
			return old.Open && slices.ContainsFunc(s.Program.Watches, func(w state.ProgramWatch) bool { return w.Resource == old.Resource && w.Opened == old.Opened })
		})
	}})
	return err
}

// BeginWait implements engine.Part.
func (p *Part) BeginWait() engine.Wait {
	ctx, cancel := context.WithCancel(context.Background())
	waiting, restless := p.options.Quiet > 0, false
	if waiting {
		go func() {
			result, _ := p.Await(ctx, Wish{Quiet: p.options.Quiet, Rewrites: barrierRewrites}) // it fails only once the barrier has ended
			p.store.For(0).Update(func() { waiting, restless = false, result.End == Restless })
		}()
	}
	return engine.Wait{
		Unsettled: func() string {
			if waiting {
				return i18n.T("the program is still at work")
			}
			return ""
		},
		Endless: func() bool { return restless },
		Finish: func(err error) error {
			cancel()
			p.store.Locked(func() {
				if r := p.run; r != nil && r.ended != nil && !r.reported {
					r.reported, err = true, r.ended
				}
			})
			return err
		},
	}
}
