package rig

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/cmdtree"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/lab/wire"
)

func (v vocabulary) xdsVocabulary() []*cobra.Command {
	return needs(state.PartXDS, v.backendCommands(), v.xdsCommands(), v.clientCommands())
}

func (v vocabulary) backendCommands() *cobra.Command {
	return cmdtree.Group("backend", "Servers that answer every request with their own name", &cobra.Command{
		Use: "start NAME...", Short: "Start backends; a file names a port as ${NAME.port}",
		Example: "  backend start blue green", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return each(args, func(name string) error {
				address, err := v.xds.backends.Start(name)
				if err == nil {
					cmd.Println(i18n.T("%s listens on %s", name, address))
				}
				return err
			})
		},
	})
}

func (v vocabulary) xdsCommands() *cobra.Command {
	return cmdtree.Group("xds", "The control plane and its cache", v.publishCommand(), v.clearCommand(), v.restartCommand())
}

func cacheKeys(s *state.State) []string {
	keys := keysOf(func(s *state.State) map[string]state.Snapshot { return s.Snapshots })(s)
	for _, stream := range s.Streams {
		if _, published := s.Snapshots[stream.Key]; !published {
			keys = append(keys, stream.Key)
		}
	}
	return keys
}

func (v vocabulary) publishCommand() *cobra.Command {
	var version string
	cmd := &cobra.Command{
		Use: "publish KEY FILE...", Short: "Replace the snapshot under KEY, by NewSnapshot and SetSnapshot",
		Example: "  xds publish edge-a blue.yaml --version release-17",
		Args:    cobra.MinimumNArgs(2), ValidArgsFunction: v.completes(cacheKeys, v.fileNames),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			request := wire.Publish{Key: args[0]}
			if cmd.Flags().Changed("version") {
				request.Version = &version
			}
			if request.Resources, err = v.readResources(args[1:]); err != nil {
				return err
			}
			return v.publish(cmd, request)
		},
	}
	cmd.Flags().StringVar(&version, "version", "", "the snapshot's version; without it, the code under study chooses")
	return cmd
}

func (v vocabulary) publish(cmd *cobra.Command, request wire.Publish) error {
	finish := v.xds.gate.Publishing(request.Key)
	result, err := call(cmd.Context(), v.Rig, wire.XDSPublish, request)
	if err == nil {
		err = v.Settle(cmd.Context())
	}
	if err != nil {
		return err
	}
	finish(result)
	if result.Error != "" {
		return errors.New(result.Error)
	}
	cmd.Println(i18n.T("%s is at version %q. Watches woken: %d.", request.Key, result.Version, result.Woken))
	v.warn(cmd, request.Key)
	return nil
}
