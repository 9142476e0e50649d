package cli

import (
	"context"
	"fmt"
	"net/netip"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/xds/envoyfile"
)

func (a *app) envCommand() *cobra.Command {
	var asJSON bool
	var node string
	var cmd *cobra.Command
	cmd = &cobra.Command{
		Use: "env", Short: i18n.T("Print shell exports for the running lab"), Args: cmdtree.Exactly(0),
		Example: `  eval "$(cplab env)"
  cplab env --envoy-bootstrap edge-a > envoy.yaml`,
		RunE: a.withLab(func(ctx context.Context, lab control.Lab, _ []string) error {
			env, err := lab.Env(ctx)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("envoy-bootstrap") {
				return a.printBootstrap(node, env)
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
	cmd.Flags().BoolVar(&asJSON, "json", false, i18n.T("print JSON"))
	cmd.Flags().StringVar(&node, "envoy-bootstrap", "", i18n.T("print a bootstrap for your own Envoy, which connects as `NODE`"))
	cmd.MarkFlagsMutuallyExclusive("json", "envoy-bootstrap")
	return cmd
}

func (a *app) printBootstrap(node string, env control.Env) error {
	if node == "" {
		return fault.Usage.Wrap(i18n.Errorf("Envoy needs a node id, such as: --envoy-bootstrap edge-a"))
	}
	address, err := netip.ParseAddrPort(env.XDS)
	if err != nil {
		return fault.Environment.Wrap(i18n.Errorf("this lab has no control plane; start one that has with: cplab up xds"))
	}
	_, err = fmt.Fprint(a.Out, envoyfile.Bootstrap(node, address))
	return fault.Environment.Wrap(err)
}

var shellSafe = regexp.MustCompile(`^[\w./:-]+$`)

func shellQuote(word string) string {
	if shellSafe.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
