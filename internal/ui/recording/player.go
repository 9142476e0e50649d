package recording

import (
	"cmp"
	"context"
	"sync"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/why"
	"github.com/cplab/cplab/internal/ui/view"
)

// Player steps through a recording. It stands in for both the lab and the tutor,
// so the TUI shows a recording as it showed the run.
type Player struct {
	recording *Recording

	mu      sync.Mutex
	at      int
	state   *state.State
	slide   slide
	changed chan struct{}
}

// Play returns a player at the recording's first moment.
func (r *Recording) Play() *Player {
	p := &Player{recording: r, changed: make(chan struct{})}
	p.seek(func(int) int { return 0 })
	return p
}

func (p *Player) seek(to func(from int) int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.at = min(max(to(p.at), 0), p.recording.Len()-1)
	p.state, p.slide = p.recording.moment(p.at)
	close(p.changed)
	p.changed = make(chan struct{})
}

// Page implements page.Tutor.
func (p *Player) Page() (page.Page, <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	shown := p.slide.page()
	shown.ID, shown.Lesson, shown.View = cmp.Or(shown.ID, "replay"), cmp.Or(shown.Lesson, "cplab up"), cmp.Or(shown.View, view.For(p.state)[0])
	shown.Step, shown.Steps = p.at+1, p.recording.Len()
	if p.slide.Kind == "" && shown.Headline == "" && p.state.Command.Line != "" {
		shown.Headline = "`: " + p.state.Command.Line + "`"
	}
	if last := p.at == p.recording.Len()-1; last && p.recording.Cut != 0 {
		shown.Notice = i18n.T("The recording is cut short at line %d.", p.recording.Cut)
	} else if last {
		shown.Notice = i18n.T("The recording ends here.")
	}
	return shown, p.changed
}

// Lessons implements page.Tutor, with the lessons that were recorded.
func (p *Player) Lessons() []page.Entry {
	var entries []page.Entry
	listed := map[string]bool{"": true}
	for _, f := range p.recording.frames {
		if f.Slide != nil && !listed[f.Slide.Lesson] {
			listed[f.Slide.Lesson] = true
			entries = append(entries, page.Entry{ID: f.Slide.Lesson, Title: cmp.Or(f.Slide.Title, f.Slide.Headline)})
		}
	}
	return entries
}

// Open implements page.Tutor: it goes to a lesson's first moment.
func (p *Player) Open(lesson string) {
	p.seek(func(from int) int {
		for i, f := range p.recording.frames {
			if f.Slide != nil && f.Slide.Lesson == lesson {
				return i
			}
		}
		return from
	})
}

// Next implements page.Tutor.
func (p *Player) Next() { p.seek(func(from int) int { return from + 1 }) }

// Back implements page.Tutor.
func (p *Player) Back() { p.seek(func(from int) int { return from - 1 }) }

// Restart implements page.Tutor.
func (p *Player) Restart() { p.seek(func(int) int { return 0 }) }

// Improvised implements page.Tutor. A recording cannot be changed.
func (*Player) Improvised() bool { return false }

// Return implements page.Tutor, and has nothing to undo.
func (*Player) Return() {}

// Choose implements page.Tutor. Any choice goes on to the one that was recorded.
func (p *Player) Choose(int) { p.Next() }

// Hint implements page.Tutor. A recording has no exercise.
func (*Player) Hint() {}

// State implements control.Lab.
func (p *Player) State(ctx context.Context, seen int64) (*state.State, error) {
	for {
		p.mu.Lock()
		current, changed := p.state, p.changed
		p.mu.Unlock()
		if current.Revision != seen {
			return current, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// Do implements control.Lab. Only why works, since it needs nothing but the state.
func (p *Player) Do(ctx context.Context, command control.Command) (string, error) {
	if len(command.Args) == 0 || command.Args[0] != "why" {
		return "", fault.Usage.Wrap(i18n.Errorf("nothing is running in a replay, so the only command is why"))
	}
	current, _ := p.State(ctx, 0)
	return why.Answer(current, command.Args[1:]...)
}

// Complete implements control.Lab.
func (*Player) Complete(context.Context, control.Command) ([]string, error) { return nil, nil }

// Detail implements control.Lab.
func (p *Player) Detail(_ context.Context, seq int64) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.recording.detail(p.at, seq), nil
}

// Env implements control.Lab. A replay has no part to reach.
func (*Player) Env(context.Context) (control.Env, error) { return control.Env{}, nil }
