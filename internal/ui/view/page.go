package view

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
)

// Text draws what there is to read on a page. cursor is the choice to point at, or -1.
func Text(p page.Page, cursor, width int) []string {
	title := draw.StyledMarkdown(p.Title, width, draw.Strong)
	if p.Kind == page.End {
		mark, style := draw.Mark(p.Right)
		title = draw.Wrap(mark+" "+p.Title, width, style)
	}
	if p.Kind == page.Predict || p.Kind == page.Question {
		question := draw.Stack(title, commands(p, width), draw.StyledMarkdown(p.Ask, width, draw.Notable), draw.Markdown(p.Body, width))
		return draw.Stack(question, choices(p, cursor, width), result(p, width))
	}
	if p.Kind == page.Menu {
		return draw.Stack(title, draw.Markdown(p.Body, width), append(draw.Wrap(p.Ask, width, draw.Notable), choices(p, cursor, width)...))
	}
	if p.Kind == page.End {
		return draw.Stack(title, draw.Markdown(p.Body, width), draw.Markdown(p.Caption, width))
	}
	var files []string
	if len(p.Files) > 0 {
		files = append(draw.Wrap(i18n.T("Edit, and save to check:"), width, draw.Strong), draw.Indent("  ", draw.Wrap(strings.Join(p.Files, "\n"), width-2, draw.Code))...)
	}
	return draw.Stack(title, draw.Markdown(p.Body, width), commands(p, width), files, Hints(p.Hints, width))
}

var codeBlock = regexp.MustCompile("(?ms)^```.*?^```")

// TextIn is Text for a pane of some height. Above a prediction it keeps as much of the
// step's own text as leaves the choices in view: all of it, or else the code.
func TextIn(p page.Page, cursor, width, height int) []string {
	code, terse := strings.Join(codeBlock.FindAllString(p.Lead, -1), "\n\n"), p
	terse.Title, terse.Commands = "", nil
	untitled := p
	untitled.Title = ""
	for _, try := range []struct {
		lead string
		page page.Page
	}{{p.Lead, p}, {p.Lead, untitled}, {code, untitled}, {code, terse}} {
		if lines := draw.Stack(draw.Markdown(try.lead, width), Text(try.page, cursor, width)); try.lead != "" && len(lines) <= height {
			return lines
		}
	}
	return Text(p, cursor, width)
}

// Printed draws the last lines that the code under study has printed.
func Printed(s *state.State, width int) []string {
	const shown = 4
	var lines []string
	for _, event := range s.Events {
		if event.Source == state.SourceCode && event.Kind == "print" {
			lines = append(lines, draw.Cut("  "+draw.Safe(event.Summary), width))
		}
	}
	for _, line := range s.Program.Log {
		if line != state.RestartLine {
			lines = append(lines, draw.Cut("  "+draw.Safe(line), width))
		}
	}
	switch {
	case len(lines) > shown && len(s.Program.Log) > 0:
		return append([]string{draw.Notable(i18n.T("The end of its log, which has a tab:"))}, lines[len(lines)-shown:]...)
	case len(lines) > shown:
		return append(draw.Wrap(i18n.T("Your code printed, after more that the timeline has:"), width, draw.Notable), lines[len(lines)-shown:]...)
	case len(lines) > 0:
		return append([]string{draw.Notable(i18n.T("Your code printed:"))}, lines...)
	}
	return nil
}

// Picture draws a page's picture of the lab, between its headline and its caption.
func Picture(p page.Page, s *state.State, width int) []string {
	above := draw.StyledMarkdown(p.Headline, width, draw.Strong)
	below := draw.Markdown(p.Caption, width)
	crash := Crash(s, width)
	if problem, found := verdict.FirstProblem(p.Checks); found {
		if above, crash = Problem(problem, width), nil; problem.Diagram != nil { // the lab is that of another schedule
			return draw.Stack(above, Hints(p.Hints, width))
		}
	} else if p.Kind == page.Verdict && p.Right {
		above = draw.Indent(draw.Good("✓ "), draw.StyledMarkdown(p.Headline, width-2, draw.Good))
	} else if p.Goal != nil {
		above, below = goalAbove(*p.Goal, width), goalBelow(*p.Goal, width)
	} else if p.Kind == page.See {
		below = append(result(p, width), below...)
	}
	if p.Kind == page.Verdict && s.Code.Crash == "" {
		above = draw.Stack(above, Printed(s, width))
	}
	if !p.Right {
		below = draw.Stack(below, Hints(p.Hints, width))
	}
	return draw.Stack(above, crash, frame{State: s, width: width, since: firstEventOf(p, s)}.draw(p.View), below)
}

// firstEventOf is where the events of a page's own commands begin.
func firstEventOf(p page.Page, s *state.State) int64 {
	switch {
	case len(p.Commands) == 0 || len(s.Events) == 0:
		return 0
	case p.Kind == page.See:
		return s.StepAfter + 1
	}
	return s.Events[len(s.Events)-1].Seq + 1 // they have yet to run
}

// Problem draws a check that did not pass: its headline, then its explanation.
func Problem(check verdict.Check, width int) []string {
	headline, explanation, _ := strings.Cut(check.Message, "\n")
	if check.Stage != "" {
		headline = i18n.T("stage %s: %s", check.Stage, headline)
	}
	if check.Diagram != nil {
		diagram := Schedule(check.Diagram, width)
		check.Diagram = nil
		return draw.Stack(Problem(check, width), diagram)
	}
	// The lab's own messages quote compilers and panics, which are not Markdown.
	if check.Name == verdict.CheckCompiles || check.Name == verdict.CheckRuns {
		return draw.Indent(draw.Bad("✗ "), slices.Concat(draw.Wrap(headline, width-2, draw.Bad), draw.Wrap(explanation, width-2, draw.Plain)))
	}
	return draw.Indent(draw.Bad("✗ "), slices.Concat(draw.StyledMarkdown(headline, width-2, draw.Bad), draw.Markdown(explanation, width-2)))
}

// Hints draws the hints that have been given.
func Hints(hints []string, width int) []string {
	var lines []string
	for i, hint := range hints {
		lines = draw.Stack(lines, append([]string{draw.Notable(i18n.T("Hint %d", i+1))}, draw.Markdown(hint, width)...))
	}
	return lines
}

func commands(p page.Page, width int) []string {
	return commandList(i18n.T("This step runs:"), p.Commands, width)
}

func choices(p page.Page, cursor, width int) []string {
	var lines []string
	for i, choice := range p.Choices {
		pointer, style := "  ", draw.Plain
		if i == cursor {
			pointer, style = "> ", draw.Strong
		}
		lines = append(lines, draw.Indent(style(pointer+course.Letter(i)+") "), draw.StyledMarkdown(choice, width-5, style))...)
	}
	return lines
}

func result(p page.Page, width int) []string {
	if p.Result == "" {
		return nil
	}
	if p.Kind == page.See {
		// A wrong guess is how one learns, so it is not drawn as a failure.
		return draw.StyledMarkdown(p.Result, width, draw.Notable)
	}
	mark, style := draw.Mark(p.Right)
	if p.Unjudged {
		mark, style = " ", draw.Strong
	}
	verdict := draw.Indent(style(mark+" "+course.Letter(p.Chosen)+") "), draw.Markdown(p.Result, width-5))
	if p.Kind != page.Question {
		return verdict
	}
	return append(Recorded(p.Choices, p.Chosen, width), verdict...)
}

// Recorded echoes the choice that was taken for an answer.
func Recorded(choices []string, chosen, width int) []string {
	return draw.Markdown(i18n.T("Your answer: %s) %s", course.Letter(chosen), choices[chosen]), width)
}
