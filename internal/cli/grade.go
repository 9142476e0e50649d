package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/cmdtree"
	"github.com/cplab/cplab/internal/draw"
	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/verdict"
	"github.com/cplab/cplab/internal/workspace"
)

func (a *app) gradeCommand() *cobra.Command {
	var only []string
	format := "text"
	cmd := &cobra.Command{
		Use: "grade [DIR...]", Short: "Run every check again, and report the score",
		Long: `Run every check of each workspace again, whatever its progress says, and report
the score. The workspaces are not changed. The exit code is 0 once a report has
been written, whatever the score.`,
		Example: "  cplab grade\n  cplab grade class/* --only xds --format json",
		RunE: func(cmd *cobra.Command, dirs []string) error {
			lessons, err := a.course.Select(only)
			if err != nil {
				return err
			}
			workspaces, err := a.openAll(dirs)
			if err != nil {
				return err
			}
			var reports []verdict.Report
			for i, w := range workspaces {
				_, report, err := a.grade(cmd.Context(), w, lessons)
				if err != nil {
					return err
				}
				if len(dirs) > 1 {
					report.Workspace = dirs[i]
				}
				if err := exitFor(report); fault.KindOf(err) == fault.Environment {
					fmt.Fprintf(a.Err, "cplab: %s: %v\n", draw.Safe(w.Dir), err)
				}
				reports = append(reports, report)
			}
			return a.printReports(reports, format)
		},
	}
	cmd.Flags().StringSliceVar(&only, "only", nil, "grade just these lessons or chapters (`ID,...`)")
	_ = cmd.RegisterFlagCompletionFunc("only", a.completeSelection())
	cmdtree.Choice(cmd, cmd.Flags(), &format, "format", "the report's format", "text", "json")
	return cmd
}

// openAll opens every workspace before any is graded, so that a slip shows at once.
func (a *app) openAll(dirs []string) ([]*workspace.Workspace, error) {
	if len(dirs) == 0 {
		w, err := a.findWorkspace()
		return []*workspace.Workspace{w}, err
	}
	var workspaces []*workspace.Workspace
	for _, dir := range dirs {
		w, err := workspace.Open(dir)
		if err == nil {
			_, err = w.Answers()
		}
		if err != nil {
			return nil, err
		}
		workspaces = append(workspaces, w)
	}
	return workspaces, nil
}

func (a *app) printReports(reports []verdict.Report, format string) error {
	switch {
	case format == "json" && len(reports) == 1:
		return printJSON(a, reports[0])
	case format == "json":
		return printJSON(a, reports)
	}
	for _, report := range reports {
		if report.Workspace != "" {
			fmt.Fprintln(a.Out, draw.Strong("== "+draw.Safe(report.Workspace)))
		}
		a.printReport(report)
	}
	return nil
}
