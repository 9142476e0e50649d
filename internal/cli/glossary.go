package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/glossary"
	"github.com/cplab/cplab/internal/ui/tui"
	"github.com/cplab/cplab/internal/ui/view"
)

func (a *app) glossaryCommand() *cobra.Command {
	return &cobra.Command{
		Use: "glossary [TERM]", Short: i18n.T("Explain the course's terms, or one of them"),
		Example: "  cplab glossary finalizer",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			terms, _ := glossary.Load(a.files)
			return terms.Names(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			terms, err := glossary.Load(a.files)
			if err == nil {
				terms, err = terms.Find(strings.Join(args, " "))
			}
			a.print(view.Terms(terms, min(a.width(), 100)))
			return err
		},
	}
}

// showTUI runs the TUI on this terminal, with the glossary.
func (a *app) showTUI(ctx context.Context, options tui.Options) (err error) {
	if options.Glossary, err = glossary.Load(a.files); err != nil {
		return err
	}
	return tui.Run(ctx, options, a.In, a.Out)
}
