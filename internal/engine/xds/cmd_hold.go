package xds

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/gate"
)

func (v vocabulary) xdsHoldCommand() *cobra.Command {
	directions := func(*state.State) []string { return gate.Directions[:] }
	return &cobra.Command{
		Use: "hold CLIENT requests|responses", Short: i18n.T("Pause one direction of a client's stream; ACKs and NACKs are requests"),
		Example: "  xds hold edge-a requests", Args: cmdtree.Exactly(2), ValidArgsFunction: v.Completes(StreamNames, directions, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			direction := slices.Index(gate.Directions[:], args[1])
			if direction < 0 {
				return fault.Usage.Wrap(i18n.Errorf("hold requests or responses, not %q", args[1]))
			}
			if err := checkNames(args[0]); err != nil {
				return err
			}
			if !slices.Contains(StreamNames(v.State()), args[0]) {
				cmd.Println(i18n.T("%s has not connected yet; the hold will apply when it does.", args[0]))
			}
			v.Gate.Hold(args[0], gate.Direction(direction))
			return nil
		},
	}
}

func (v vocabulary) xdsStepCommand() *cobra.Command {
	var count uint
	cmd := &cobra.Command{
		Use: "step CLIENT", Short: i18n.T("Let a client's oldest held message pass"),
		Example: "  xds step edge-a --count 2", Args: cmdtree.Exactly(1), ValidArgsFunction: v.Completes(StreamNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			for range count {
				summary, err := v.Gate.Step(args[0])
				if err != nil {
					return err
				}
				if summary == nil {
					cmd.Println(i18n.T("No message is waiting."))
					return nil
				}
				cmd.Println(summary.Local(summary.English()))
				if err := v.lab.Settle(cmd.Context()); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().UintVar(&count, "count", 1, i18n.T("pass up to so many, letting the lab settle after each"))
	return cmd
}

func (v vocabulary) xdsReleaseCommand() *cobra.Command {
	return &cobra.Command{
		Use: "release CLIENT...", Short: i18n.T("End a hold, and let its messages pass in order"),
		Example: "  xds release edge-a", Args: cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(StreamNames),
		RunE: func(_ *cobra.Command, args []string) error { return engine.Each(args, v.Gate.Release) },
	}
}
