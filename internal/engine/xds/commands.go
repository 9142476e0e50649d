package xds

import (
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
)

// vocabulary is the part's commands, for one use.
type vocabulary struct {
	*Part
	engine.Use
}

// Commands implements engine.Part.
func (p *Part) Commands(use engine.Use) []*cobra.Command {
	v := vocabulary{p, use}
	return engine.Needs(state.PartXDS, v.backendCommands(), v.xdsCommands(), v.clientCommands())
}

func (v vocabulary) backendCommands() *cobra.Command {
	return cmdtree.Group("backend", i18n.T("Servers that answer every request with their own name"), &cobra.Command{
		Use: "start NAME...", Short: i18n.T("Start backends; a file names a port as ${NAME.port}"),
		Example: "  backend start blue green", Args: cmdtree.AtLeast(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkNames(args...); err != nil {
				return err
			}
			return engine.Each(args, func(name string) error {
				address, err := v.Backends.Start(name)
				if err == nil {
					cmd.Println(i18n.T("%s listens on %s", name, address))
				}
				return err
			})
		},
	}, &cobra.Command{
		Use: "stop NAME...", Short: i18n.T("Stop backends; one that is started again has the same port"),
		Example: "  backend stop blue", Args: cmdtree.AtLeast(1),
		ValidArgsFunction: v.Completes(engine.KeysOf(func(s *state.State) map[string]string { return s.Backends })),
		RunE:              func(_ *cobra.Command, args []string) error { return engine.Each(args, v.Backends.Stop) },
	})
}

func (v vocabulary) xdsCommands() *cobra.Command {
	ofCache := []*cobra.Command{v.publishCommand(), v.moveCommand(), v.updateCommand(), v.clearCommand(), v.restartCommand()}
	for _, cmd := range ofCache {
		if upstream := v.options.Upstream; upstream != "" {
			cmd.RunE = func(*cobra.Command, []string) error {
				return fault.Usage.Wrap(i18n.Errorf("this lab has no cache of its own; make the change on the server at %s", upstream))
			}
		}
	}
	return cmdtree.Group("xds", i18n.T("The control plane and its cache"),
		append(ofCache, v.xdsHoldCommand(), v.xdsStepCommand(), v.xdsReleaseCommand())...)
}

func cacheKeys(s *state.State) []string {
	keys := engine.KeysOf(func(s *state.State) map[string]state.Snapshot { return s.Snapshots })(s)
	for _, stream := range s.Streams {
		if _, published := s.Snapshots[stream.Key]; !published {
			keys = append(keys, stream.Key)
		}
	}
	return keys
}
