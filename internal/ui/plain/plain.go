// Package plain leads through lessons line by line, for a screen reader, a pipe or
// a terminal that cannot show the TUI.
package plain

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/google/shlex"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/glossary"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/ui/view"
)

const (
	width       = 78
	progressGap = 5 * time.Second
)

// Options is what the plain mode works with.
type Options struct {
	Lab   control.Lab
	Tutor page.Tutor
	// Progress describes slow work in the background, or returns "".
	Progress func() string
	// Glossary is the course's terms.
	Glossary glossary.Glossary
	// Present goes on past a failed check, as a demo does.
	Present bool
	// Dir is the folder against which a command's file names resolve.
	Dir string
}

type dialogue struct {
	Options
	out   io.Writer
	shown page.Page
}

// Run reads one instruction for each line of in, until it ends, the learner quits, or ctx ends.
func Run(ctx context.Context, options Options, in io.Reader, out io.Writer) {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()

	d := &dialogue{Options: options, out: out}
	for {
		current, changed := d.Tutor.Page()
		// Input waits while the tutor works, so that a piped script never runs ahead.
		var input <-chan string
		if current.Busy == "" {
			if d.show(ctx, current); current.Finished {
				return
			}
			input = lines
		} else {
			d.shown.Checks = nil // a second verdict is news even if it is the same
		}
		select {
		case line, open := <-input:
			if !open || !d.obey(ctx, strings.TrimSpace(line)) {
				return
			}
		case <-changed:
		case <-time.After(progressGap):
			if current.Busy != "" {
				fmt.Fprintln(out, current.Busy+"...", d.Progress())
			}
		case <-ctx.Done():
			return
		}
	}
}

func (d *dialogue) print(blocks ...[]string) {
	for _, line := range draw.Stack(blocks...) {
		fmt.Fprintln(d.out, draw.Signs(strings.TrimRight(line, " ")))
	}
}

func (d *dialogue) show(ctx context.Context, p page.Page) {
	if reflect.DeepEqual(p, d.shown) {
		return
	}
	d.shown = p
	title := "== " + p.Lesson
	if p.Step > 0 {
		title += "  " + i18n.T("step %d/%d", p.Step, p.Steps)
	}
	if p.SkipTo != "" {
		title += "  " + i18n.T("extra; type skip to pass it by")
	}
	body := view.Text(p, -1, width)
	if current, err := d.Lab.State(ctx, 0); err == nil && p.ShowsPicture() {
		body = view.Picture(p, current, width)
	}
	d.print([]string{"", draw.Strong(title)}, body, draw.Wrap(p.Notice, width, draw.Notable), draw.Wrap(d.instructions(p), width, draw.Dim))
}

func (d *dialogue) instructions(p page.Page) string {
	switch {
	case p.Goal.Open():
		return i18n.T("[a lab command | hint | enter: show me | back | help | quit]")
	case len(p.Choices) > 0 && !p.Right:
		return i18n.T("[a letter: choose | next | back | help | quit]")
	case !d.Present && (p.Kind == page.Task || p.Kind == page.Verdict && !p.Right):
		return i18n.T("[enter or save: check | hint | next | back | help | quit]")
	}
	return i18n.T("[enter: go on | back | help | quit]")
}

// obey carries out one line, and reports whether to go on.
func (d *dialogue) obey(ctx context.Context, line string) bool {
	switch chosen, err := course.ChooseShown(d.shown.Choices, line); {
	case err == nil:
		d.Tutor.Choose(chosen)
		return true
	case errors.Is(err, course.ErrAmbiguous):
		d.print(draw.Wrap(err.Error(), width, draw.Bad))
		return true
	}
	if d.shown.Goal != nil && line == "show me" {
		line = "next"
	}
	switch word, rest, _ := strings.Cut(line, " "); word {
	case "quit", "q":
		return false
	case "":
		if d.shown.Kind == page.Verdict && !d.shown.Right && !d.Present {
			d.Tutor.Return()
		} else {
			d.Tutor.Next()
		}
	case "next":
		d.Tutor.Next()
	case "back":
		d.Tutor.Back()
	case "hint":
		d.Tutor.Hint()
	case "return":
		d.shown = page.Page{}
		d.Tutor.Return()
	case "lessons":
		lines, _ := view.Lessons(d.Tutor.Lessons(), width)
		d.print(lines)
	case "skip":
		if d.shown.SkipTo != "" {
			d.Tutor.Open(d.shown.SkipTo)
		}
	case "glossary":
		terms, err := d.Glossary.Find(rest)
		if d.print(view.Terms(terms, width)); err != nil {
			d.print(draw.Wrap(err.Error(), width, draw.Bad))
		}
	case "open":
		d.Tutor.Open(strings.TrimSpace(rest))
	case "view":
		if current, err := d.Lab.State(ctx, 0); err == nil {
			d.print(view.Draw(rest+" "+d.shown.View, current, width))
		}
	case "help":
		if rest == "" {
			d.print(draw.Wrap(i18n.T("Besides next, back, hint and quit, there are: return (to the step), lessons, open ID, glossary TERM, and view NAME (%s). Any other line is a lab command:", strings.Join(view.Names(), ", ")), width, draw.Plain))
		}
		fallthrough
	default:
		d.do(ctx, strings.TrimPrefix(line, ":"))
	}
	return true
}

func (d *dialogue) do(ctx context.Context, line string) {
	var output string
	args, err := shlex.Split(line)
	if err != nil {
		err = i18n.Errorf("a quote is not closed in: %s", line)
	} else {
		output, err = d.Lab.Do(ctx, control.Command{Args: args, Dir: d.Dir})
	}
	d.print(draw.Wrap(output, width, draw.Plain))
	if err != nil {
		d.print(draw.Wrap(err.Error(), width, draw.Bad))
	}
}
