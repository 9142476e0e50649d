package view

import (
	"slices"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/page"
)

// goalAbove draws what the learner is to bring about, and the most help that they have asked for.
func goalAbove(goal page.Goal, width int) []string {
	if goal.Reached {
		lines := draw.Indent(draw.Good("✓ "), draw.StyledMarkdown(i18n.T("Goal reached: %s", goal.Text), width-2, draw.Good))
		if goal.Route == nil {
			return append(lines, draw.Markdown(goal.Body, width)...)
		}
		return lines
	}
	lines := draw.StyledMarkdown(i18n.T("Your goal: %s", goal.Text), width, draw.Notable)
	switch {
	case goal.Route != nil:
		return append(lines, commandList(i18n.T("One way to do it:"), goal.Route, width)...)
	case goal.Hint != "":
		return slices.Concat(lines, draw.Markdown(goal.Body, width), draw.Markdown(i18n.T("**Hint:** %s", goal.Hint), width))
	}
	return append(lines, draw.Markdown(goal.Body, width)...)
}

// goalBelow leaves the room above the picture to what the learner has just done.
func goalBelow(goal page.Goal, width int) []string {
	if !goal.Reached {
		return nil
	}
	return commandList(i18n.T("Next, the lesson replays the step its own way, and explains it:"), goal.Route, width)
}

func commandList(heading string, commands []string, width int) []string {
	if len(commands) == 0 {
		return nil
	}
	lines := draw.Wrap(heading, width, draw.Dim)
	for _, command := range commands {
		lines = append(lines, draw.Indent("  : ", draw.Wrap(command, width-4, draw.Code))...)
	}
	return lines
}
