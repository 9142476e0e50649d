package engine

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
)

const helpWidth = 78

// Feature names the command lines that this lab's lesson runs, whose commands help lists first.
func (l *Lab) Feature(lines []string) { l.featured.Store(&lines) }

// leadHelp makes the root's help begin with what is of use in this lab, and end with what is not.
func (l *Lab) leadHelp(root *cobra.Command) {
	usual := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if cmd.HasParent() && cmd.HasAvailableSubCommands() {
			var rows [][]string
			for _, sub := range cmd.Commands() {
				if !l.lacks(sub) || l.lacks(cmd) {
					rows = append(rows, []string{sub.Name(), sub.Short})
				}
			}
			cmd.Println(strings.Join(draw.Stack(draw.Wrap(cmd.Short, helpWidth, draw.Plain), helpTable(rows)), "\n"))
			return
		}
		if cmd != root {
			usual(cmd, args)
			return
		}
		var rows [][]string
		var lacking []string
		for _, group := range root.Commands() {
			if l.lacks(group) {
				lacking = append(lacking, group.Name())
			} else if group.IsAvailableCommand() {
				rows = append(rows, []string{group.Name(), group.Short})
			}
		}
		lines := draw.Stack(l.featuredHelp(root), append([]string{i18n.T("Lab commands; for more, type help and a command:")}, helpTable(rows)...))
		if len(lacking) > 0 {
			lines = draw.Stack(lines, draw.Wrap(i18n.T("In other labs: %s", strings.Join(lacking, ", ")), helpWidth, draw.Plain))
		}
		cmd.Println(strings.Join(lines, "\n"))
	})
}

func (l *Lab) featuredHelp(root *cobra.Command) []string {
	featured := l.featured.Load()
	if featured == nil || len(*featured) == 0 {
		return nil
	}
	var seen []*cobra.Command
	var rows [][]string
	for _, line := range *featured {
		if cmd, _, err := root.Find(strings.Fields(line)); err == nil && !slices.Contains(seen, cmd) {
			seen, rows = append(seen, cmd), append(rows, []string{strings.TrimSpace(cmd.Parent().CommandPath() + " " + cmd.Use), cmd.Short})
		}
	}
	return append([]string{i18n.T("This lab uses:")}, helpTable(rows)...)
}

// helpTable wraps each description beside its name, or below one that is too long.
func helpTable(rows [][]string) (lines []string) {
	const longestName = 28
	column := 0
	for _, row := range rows {
		if len(row[0]) <= longestName {
			column = max(column, len(row[0]))
		}
	}
	for _, row := range rows {
		name := row[0]
		if len(name) > column {
			lines, name = append(lines, "  "+name), ""
		}
		if about := draw.Wrap(row[1], helpWidth-column-4, draw.Plain); len(about) > 0 {
			lines = append(lines, draw.Indent("  "+draw.Fit(name, column)+"  ", about)...)
		} else if name != "" {
			lines = append(lines, "  "+name)
		}
	}
	return lines
}
