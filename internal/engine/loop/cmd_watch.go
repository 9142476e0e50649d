package loop

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/wire"
)

// longestBackoff is a little more than a reflector ever waits before it lists again.
const longestBackoff = 75 * time.Second

func (v vocabulary) watchCommands() *cobra.Command {
	var toDeletion bool
	step := v.watchCommand("step", i18n.T("Let one held event through"), func(_ *cobra.Command, resource string) error {
		if !v.cluster.Gate.StepWatch(resource, toDeletion) {
			return i18n.Errorf("no event is held on %s; run watch hold, and then change something", resource)
		}
		return nil
	})
	step.Flags().BoolVar(&toDeletion, "deletion", false, i18n.T("the first DELETED, with any events before it"))
	return cmdtree.Group("watch", i18n.T("An informer's watch; RESOURCE is by default pods, or a controller's gatewayinstances"),
		v.watchCommand("hold", i18n.T("Keep back its events, or its first list, until watch release"), func(_ *cobra.Command, resource string) error {
			v.cluster.Gate.HoldWatch(resource)
			return nil
		}),
		step,
		v.watchCommand("release", i18n.T("Let every held event through, and end the hold"), func(cmd *cobra.Command, resource string) error {
			cmd.Println(i18n.T("Events released: %d.", v.cluster.Gate.ReleaseWatch(resource)))
			return nil
		}),
		v.watchCommand("cut", i18n.T("Close it; the informer resumes where it left off"), func(cmd *cobra.Command, resource string) error {
			return v.endWatch(cmd.Context(), resource, func(progress wire.Progress) bool { return v.cluster.Gate.CutWatch(resource, progress.Received) })
		}),
		v.watchCommand("expire", i18n.T("End it with a 410; the informer backs off, then lists again"), func(cmd *cobra.Command, resource string) error {
			return v.endWatch(cmd.Context(), resource, func(wire.Progress) bool { return v.cluster.Gate.ExpireWatch(resource) })
		}),
	)
}

func (v vocabulary) watchCommand(verb, short string, act func(cmd *cobra.Command, resource string) error) *cobra.Command {
	return &cobra.Command{
		Use: verb + " [RESOURCE]", Short: short, Example: "  watch " + verb + " pods",
		Args: cmdtree.AtMost(1), ValidArgsFunction: v.Completes(WatchedResources, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			if v.lab.Has(state.PartProgram) {
				resource, warning, err := v.programResource(args)
				if err != nil {
					return err
				}
				if warning != "" {
					cmd.Println(warning)
				}
				return act(cmd, resource)
			}
			watched := WatchedResources(v.State())
			switch {
			case len(watched) == 0:
				return i18n.Errorf("this lab has no informer; for one that does, run: cplab up index")
			case len(args) == 0:
				return act(cmd, watched[0])
			case !slices.Contains(watched, args[0]):
				return fault.Unknown(i18n.T("watched resource"), args[0], watched)
			}
			return act(cmd, args[0])
		},
	}
}

// WatchedResources lists what the code watches, or will once started. The first is the default.
func WatchedResources(s *state.State) []string {
	var resources []string
	if slices.Contains(s.Parts, state.PartController) {
		resources = append(resources, api.Resource.Resource, "deployments")
	}
	if slices.Contains(s.Parts, state.PartInformer) {
		resources = append(resources, "pods")
	}
	for _, resource := range slices.Sorted(maps.Keys(s.Informers)) {
		if !slices.Contains(resources, resource) {
			resources = append(resources, resource)
		}
	}
	for _, w := range s.Program.Watches {
		resources = append(resources, w.Resource)
	}
	return resources
}

// requireWatching fails unless the informer on resource is alive and has a whole list.
func (v vocabulary) requireWatching(resource string) error {
	s := v.State()
	if s.Code.Crash != "" {
		return i18n.Errorf("the informer has crashed; first run: code restart")
	}
	if s.Informers[resource].Watch.Listing {
		return i18n.Errorf("the informer is still listing; first run: watch release %s", resource)
	}
	return v.RequireStarted()
}

// endWatch returns once the informer has opened its next watch. The barrier cannot
// wait for that, since the back-off doubles with each relist and soon outlasts it.
func (v vocabulary) endWatch(ctx context.Context, resource string, end func(wire.Progress) bool) error {
	if v.lab.Has(state.PartProgram) {
		return v.endProgramWatch(ctx, resource, func() bool { return end(wire.Progress{}) })
	}
	if err := v.requireWatching(resource); err != nil {
		return err
	}
	var before wire.Progress
	v.store.Locked(func() { before = v.dumps.Progress(resource) })
	if !end(before) {
		return i18n.Errorf("no watch on %s is open", resource)
	}
	ctx, cancel := v.lab.WithPatience(ctx, longestBackoff, i18n.Errorf("the informer on %s did not watch again within %s", resource, longestBackoff))
	defer cancel()
	var crash error
	if err := v.store.Await(ctx, func() bool {
		crash = v.code.Crash()
		return crash != nil || v.dumps.Progress(resource).Watches > before.Watches
	}); err != nil {
		return err
	}
	return crash
}
