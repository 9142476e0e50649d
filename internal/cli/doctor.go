package cli

import (
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cli/doctor"
	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/cluster/local"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/runner/confine"
	"github.com/cplab/cplab/internal/xds/envoy"
)

func (a *app) doctorCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "doctor", Short: i18n.T("Check this machine, and say how to mend what is wrong"),
		Long: i18n.T(`Check Go's version, access to modules, the disk, how exercises are confined, the terminal,
the container engine and the workspace. It uses the network only if modules are missing,
and then only as your Go is set up to.`),
		Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			module, err := runner.WorkspaceFiles(a.files)
			if err != nil {
				return err
			}
			stop := a.showProgress("cplab doctor")
			report := doctor.Examine(cmd.Context(), doctor.Machine{
				Version: version(), Files: a.files, FreeSpace: doctor.FreeSpace, Terminal: a.terminal(),
				Probe: confine.Probe, Kubernetes: local.APIServer, Engine: kind.Engine, Envoy: envoy.Version, Cluster: a.cluster, Workspace: a.findWorkspace,
				Outdated: func(w *workspace.Workspace) bool { return w.Outdated(a.course, module) },
			})
			stop()
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			if !asJSON {
				a.print(report.Lines(a.width()))
			} else if err := printJSON(a, report); err != nil {
				return err
			}
			if !report.Passed {
				return report.Fault.Wrap(errReported)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, i18n.T("print JSON"))
	return cmd
}

// terminal describes the user's terminal, even when the report goes into a pipe.
func (a *app) terminal() doctor.Terminal {
	terminal := doctor.Terminal{Getenv: os.Getenv, ASCII: a.ascii}
	for _, file := range []*os.File{a.Out, a.Err, a.In} {
		if width, height, err := term.GetSize(int(file.Fd())); err == nil {
			terminal.Attached, terminal.Width, terminal.Height = true, width, height
			break
		}
	}
	return terminal
}
