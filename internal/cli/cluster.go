package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/cluster/local"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

const (
	nodeImageVariable  = "CPLAB_NODE_IMAGE"
	kindPrefixVariable = "CPLAB_KIND_PREFIX"
)

func (a *app) addClusterOptions(root *cobra.Command) {
	flags := root.PersistentFlags()
	cmdtree.Choice(root, flags, &a.cluster, "cluster", i18n.T("the cluster, which a workspace remembers"), workspace.Clusters...)
	flags.StringVar(&a.nodeImage, "node-image", "", i18n.T("kind's node `IMAGE`, such as a mirror's or a preloaded one (also %s)", nodeImageVariable))
	down := a.downCommand()
	down.GroupID = root.Groups()[len(root.Groups())-1].ID
	root.AddCommand(down)
}

func (a *app) downCommand() *cobra.Command {
	return &cobra.Command{
		Use: "down [CLUSTER...]", Short: i18n.T("Delete cplab's kind clusters, and no others"),
		Example: "  cplab down\n  cplab down cplab-index",
		RunE: func(cmd *cobra.Command, names []string) error {
			owners, err := a.ownersOf(names)
			if err != nil {
				return err
			}
			kept, err := a.clusters().Existing(cmd.Context(), owners)
			if err != nil {
				return err
			}
			if len(kept) == 0 && len(names) == 0 {
				cmd.Println(i18n.T("cplab has no kind cluster."))
			}
			for i, name := range names {
				if !slices.Contains(kept, owners[i]) {
					cmd.Println(i18n.T("There is no kind cluster %s.", name))
				}
			}
			return a.deleteClusters(cmd.Context(), kept, a.Out)
		},
	}
}

// ownersOf lists the chapter of each named cluster, or with no names every chapter that could have one.
func (a *app) ownersOf(names []string) (owners []string, _ error) {
	all := append(a.course.ChapterIDs(), "")
	if len(names) == 0 {
		return all, nil
	}
	var known []string
	for _, chapter := range all {
		known = append(known, a.clusters().Name(chapter))
	}
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, fault.Unknown(i18n.T("kind cluster"), name, known)
		}
		owners = append(owners, all[i])
	}
	return owners, nil
}

func (a *app) deleteClusters(ctx context.Context, chapters []string, report *os.File) error {
	var problems []error
	for _, chapter := range chapters {
		err := a.clusters().Delete(ctx, chapter)
		if problems = append(problems, err); err == nil {
			fmt.Fprintln(report, i18n.T("Deleted %s.", a.clusters().Name(chapter)))
		}
	}
	return fault.Environment.Wrap(errors.Join(problems...))
}

// clusters takes the node image from the flag, the environment or the workspace, in that order.
func (a *app) clusters() *kind.Clusters {
	a.kindOnce.Do(func() {
		a.kind = &kind.Clusters{Image: cmp.Or(a.nodeImage, os.Getenv(nodeImageVariable)), Prefix: os.Getenv(kindPrefixVariable)}
		if w, err := a.findWorkspace(); err == nil {
			a.kind.Image = cmp.Or(a.kind.Image, w.Settings.NodeImage)
		}
	})
	return a.kind
}

// chooseCluster adopts the workspace's choice, or else replaces it with the flags'.
// Checks do not call it: they must not need Docker, nor the cluster that an open
// lesson is using. A choice that cannot work is not remembered.
func (a *app) chooseCluster(ctx context.Context, w *workspace.Workspace, needed bool) error {
	explicit := a.cluster != ""
	if w != nil {
		a.cluster = cmp.Or(a.cluster, w.Settings.Cluster)
	}
	if a.cluster == workspace.ClusterKind && (needed || explicit) {
		if err := kind.Available(ctx); err != nil {
			return err
		}
	}
	if a.cluster == workspace.ClusterLocal && (needed || explicit) {
		if err := local.Available(); err != nil {
			return err
		}
	}
	if w == nil {
		return nil
	}
	return w.SetCluster(a.cluster, cmp.Or(a.nodeImage, w.Settings.NodeImage))
}

// offerToDelete offers to delete the clusters of other chapters than this one, if they hold no work.
func (a *app) offerToDelete(ctx context.Context, chapter *course.Chapter) error {
	if a.cluster != workspace.ClusterKind || !session.UsesCluster(chapter.Parts) {
		return nil
	}
	all := a.course
	if len(all.Chapters) == 0 { // a lab of no chapter has not read them
		var err error
		if all, err = course.Load(a.files); err != nil {
			return err
		}
	}
	kept, err := a.clusters().Spare(ctx, all.ChapterIDs())
	for _, other := range kept {
		switch {
		case other == chapter.ID:
		case !a.interactive():
			fmt.Fprintln(a.Err, i18n.T("The kind cluster %[1]s is still there; cplab down %[1]s deletes it.", a.clusters().Name(other)))
		case a.confirm(ctx, i18n.T("Delete the kind cluster %s, which this chapter does not use?", a.clusters().Name(other))):
			if err := a.deleteClusters(ctx, []string{other}, a.Err); err != nil {
				fmt.Fprintln(a.Err, "cplab:", err)
			}
		}
	}
	return err
}

// guardWork keeps later labs from emptying a chapter's kind cluster, from now on, in case
// cplab is killed. The function that it returns lifts that if nothing was done meanwhile.
func (a *app) guardWork(slot *session.Session, chapter *course.Chapter) (lift func(), err error) {
	if a.cluster != workspace.ClusterKind || !session.UsesCluster(chapter.Parts) {
		return func() {}, nil
	}
	setup := slot.Actions()
	return func() {
		if slot.Actions() == setup {
			_ = a.clusters().SetHoldsWork(chapter.ID, false) // at worst, the next lab asks for leave
		}
	}, a.clusters().SetHoldsWork(chapter.ID, true)
}
