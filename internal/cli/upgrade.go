package cli

import (
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/runner"
)

func (a *app) upgradeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "upgrade", Short: i18n.T("Bring the workspace up to this cplab's course, keeping every edit"), Args: cmdtree.Exactly(0),
		Example: "  cplab upgrade\n  cplab upgrade --pack hw1-corrected.zip",
		RunE: func(cmd *cobra.Command, _ []string) error {
			w, err := a.findWorkspace()
			if err != nil {
				return err
			}
			module, err := runner.WorkspaceFiles(a.files)
			if err != nil {
				return err
			}
			done, err := w.Upgrade(a.course, module)
			if err != nil {
				return err
			}
			for _, name := range done.Kept {
				cmd.Println(i18n.T("Kept your %s. Its starter has changed: compare it with %s", name, name+workspace.NewStarterSuffix))
			}
			if done.Backup != "" {
				cmd.Println(i18n.T("What you had is kept in %s", w.Path(done.Backup)))
			}
			cmd.Println(i18n.T("The workspace is up to date: %d files updated, %d removed.", len(done.Updated), len(done.Removed)))
			return nil
		},
	}
}
