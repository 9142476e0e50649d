package cli

import (
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/runner/modules"
)

func (a *app) modulesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "modules [ARCHIVE]", Short: i18n.T("Fetch the Go modules that exercises need, or install them from an archive"),
		Long: i18n.T(`Put the Go modules that exercises import into Go's module cache. After that, every
lesson works with no network.

They come from ARCHIVE, a release's %s, or else through your GOPROXY.
Either way, each is checked against cplab's go.sum first.`, modules.ArchiveName),
		Example: "  cplab modules\n  cplab modules " + modules.ArchiveName,
		Args:    cmdtree.AtMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			course, err := modules.Unpack(a.files)
			if err != nil {
				return err
			}
			defer course.Close()
			stop := a.showProgress(i18n.T("getting the modules"))
			if len(args) == 0 {
				err = course.Download(cmd.Context())
			} else {
				err = course.Install(cmd.Context(), args[0])
			}
			stop()
			if err == nil {
				cmd.Println(i18n.T("The modules are in Go's module cache. Every lesson now works with no network."))
			}
			return err
		},
	}
}
