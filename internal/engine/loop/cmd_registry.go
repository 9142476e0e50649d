package loop

import (
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/registryserver"
	"github.com/cplab/cplab/internal/engine"
)

func (v vocabulary) registryCommands() *cobra.Command {
	command := func(name, short string, run func(*cobra.Command, *registryserver.Server)) *cobra.Command {
		return &cobra.Command{
			Use: name, Short: short, Args: cmdtree.Exactly(0),
			Run: func(cmd *cobra.Command, _ []string) { run(cmd, v.registry) },
		}
	}
	return cmdtree.Group("registry", i18n.T("The directory outside Kubernetes in which gateways are registered"),
		engine.ReadOnly(command("url", i18n.T("Print its address, for a controller that runs outside the lab"), func(cmd *cobra.Command, s *registryserver.Server) {
			cmd.Println(s.URL)
		})),
		command("hold", i18n.T("Accept removals, but carry none out until registry release"), func(_ *cobra.Command, s *registryserver.Server) { s.Hold() }),
		command("fail", i18n.T("Answer every request with 503 until registry release"), func(_ *cobra.Command, s *registryserver.Server) { s.Fail() }),
		command("cut", i18n.T("Hang up on every request until registry release"), func(_ *cobra.Command, s *registryserver.Server) { s.Cut() }),
		command("release", i18n.T("Carry out the accepted removals, and work normally again"), func(cmd *cobra.Command, s *registryserver.Server) {
			cmd.Println(i18n.T("Removals carried out: %d.", s.Release()))
		}),
	)
}
