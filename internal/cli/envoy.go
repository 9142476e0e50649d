package cli

import (
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/xds/envoy"
)

// addEnvoyFlag gives cmd, which must have its RunE, the flag --envoy.
func (a *app) addEnvoyFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.envoy, "envoy", false, i18n.T("play the stories with a real Envoy in place of the lab's subscriber"))
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := envoy.Find(); a.envoy && err != nil {
			return err
		}
		return run(cmd, args)
	}
}
