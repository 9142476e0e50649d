package engine

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/registryserver"
	"github.com/cplab/cplab/lab/wire"
)

// controllerPart is what the controller keeps across a restart of the child.
// Only commands use it, and they run one at a time.
type controllerPart struct {
	registry *registryserver.Server // nil until something needs it
	image    string
}

func (r *Lab) registry() (*registryserver.Server, error) {
	if r.controller.registry == nil {
		server, err := registryserver.Start(r.Store, func(ctx context.Context) {
			if r.currentProcess() != nil {
				r.awaitNotes(ctx)
			}
		})
		if err != nil {
			return nil, fault.Environment.Wrap(err)
		}
		r.onClose(server.Close)
		r.controller.registry = server
	}
	return r.controller.registry, nil
}

func (r *Lab) configureController(ctx context.Context) error {
	server, err := r.registry()
	if err != nil {
		return err
	}
	_, err = call(ctx, r, wire.ControllerConfigure, wire.ControllerOptions{Image: r.controller.image, RegistryURL: server.URL})
	return err
}

func (v vocabulary) registryCommands() *cobra.Command {
	command := func(name, short string, run func(*cobra.Command, *registryserver.Server)) *cobra.Command {
		return &cobra.Command{
			Use: name, Short: short, Args: cobra.NoArgs,
			RunE: func(cmd *cobra.Command, _ []string) error {
				server, err := v.registry()
				if err == nil {
					run(cmd, server)
				}
				return err
			},
		}
	}
	return cmdtree.Group("registry", i18n.T("The directory outside Kubernetes in which gateways are registered"),
		readOnly(command("url", i18n.T("Print its address, for a controller that runs outside the lab"), func(cmd *cobra.Command, s *registryserver.Server) {
			cmd.Println(s.URL)
		})),
		command("hold", i18n.T("Accept removals, but carry none out until registry release"), func(_ *cobra.Command, s *registryserver.Server) { s.Hold() }),
		command("fail", i18n.T("Answer every request with 503 until registry release"), func(_ *cobra.Command, s *registryserver.Server) { s.Fail() }),
		command("release", i18n.T("Carry out the accepted removals, and work normally again"), func(cmd *cobra.Command, s *registryserver.Server) {
			cmd.Println(i18n.T("Removals carried out: %d.", s.Release()))
		}),
	)
}
