package cli

import (
	"fmt"
	"path"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab"
	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
)

func (a *app) exportCommand() *cobra.Command {
	var module string
	cmd := &cobra.Command{
		Use: "export ID DIR", Short: i18n.T("Copy a project out as a module of its own"),
		Example: "  cplab export project/controller ../gateway --module example.com/gateway",
		Args:    cmdtree.Exactly(2), ValidArgsFunction: completeFirst(a.lessonIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			w, lesson, err := a.lesson(args[0])
			if err != nil {
				return err
			}
			if module == "" {
				module = "example.com/" + path.Base(lesson.ID)
			}
			if err := w.Export(lesson, cplab.Files, module, args[1]); err != nil {
				return err
			}
			fmt.Fprintln(a.Out, i18n.T("%s is now the module %s, and go build works there.", args[1], module))
			fmt.Fprintln(a.Out, i18n.T("Its go.mod has the course's versions; go mod tidy drops those that it does not use."))
			return nil
		},
	}
	cmd.Flags().StringVar(&module, "module", "", i18n.T("the module's `PATH` (default: example.com/ and the project's name)"))
	return cmd
}
