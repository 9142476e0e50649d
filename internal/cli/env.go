package cli

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/control"
)

func (a *app) envCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "env", Short: "Print shell exports for the running lab", Example: `  eval "$(cplab env)"`, Args: cobra.NoArgs,
		RunE: a.withLab(func(ctx context.Context, lab control.Lab, _ []string) error {
			env, err := lab.Env(ctx)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(a, env)
			}
			// Exported even if this lab has no cluster, so that kubectl fails rather
			// than act on the user's own.
			fmt.Fprintf(a.Out, "export KUBECONFIG=%s\nexport CPLAB_XDS=%s\n", shellQuote(env.Kubeconfig), shellQuote(env.XDS))
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

var shellSafe = regexp.MustCompile(`^[\w./:-]+$`)

func shellQuote(word string) string {
	if shellSafe.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
