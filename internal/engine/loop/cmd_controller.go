package loop

import (
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/wire"
)

func (v vocabulary) controllerCommands() *cobra.Command {
	return cmdtree.Group("controller", i18n.T("The informers and the worker of the code under study"),
		v.startControllerCommand(),
		v.paceCommand("pause", i18n.T("Begin no new round; keys wait in the queue"), wire.Pace{Paused: true}),
		v.paceCommand("step", i18n.T("Allow one round, and pause again"), wire.Pace{Paused: true, Rounds: 1}),
		v.paceCommand("resume", i18n.T("Work through the queue again"), wire.Pace{}),
	)
}

func (v vocabulary) startControllerCommand() *cobra.Command {
	var image string
	var paused bool
	cmd := &cobra.Command{
		Use: "start", Short: i18n.T("Start the informers and the worker"), Args: cmdtree.Exactly(0),
		Example: "  controller start\n  controller start --paused --image envoyproxy/envoy:v1.34.0",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if image == "" || strings.ContainsFunc(image, unicode.IsSpace) {
				return fault.Usage.Wrap(i18n.Errorf("--image takes a container image, such as %s", controller.DefaultImage))
			}
			if !v.State().Queue.Started {
				v.image = image
			}
			return v.startLoop(cmd.Context(), paused)
		},
	}
	cmd.Flags().StringVar(&image, "image", controller.DefaultImage, i18n.T("the container image of every gateway"))
	cmd.Flags().BoolVar(&paused, "paused", false, i18n.T("begin no round until controller step or controller resume"))
	return cmd
}

func (v vocabulary) paceCommand(name, short string, pace wire.Pace) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := v.RequireStarted(); err != nil {
				return err
			}
			if queue := v.State().Queue; pace.Rounds > 0 && queue.Depth+len(queue.Retries)+len(queue.Processing) == 0 {
				cmd.Println(i18n.T("The queue is empty. The next key gets one round."))
			}
			return v.Pace(cmd.Context(), pace)
		},
	}
}
