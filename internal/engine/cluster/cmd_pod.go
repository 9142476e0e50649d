package cluster

import (
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/kube"
)

func podNames(s *state.State) []string {
	var names []string
	for _, reference := range objectNames(s) {
		if name, isPod := strings.CutPrefix(reference, "pod/"); isPod {
			names = append(names, name)
		}
	}
	return names
}

func (v vocabulary) podCommands() *cobra.Command {
	return cmdtree.Group("pod", i18n.T("Pods, as the actor user; a NAME may be NAMESPACE/NAME, or a pattern such as 'web-*'"),
		v.podCreateCommand(),
		v.podMetadataCommand("label", "labels"),
		v.podMetadataCommand("annotate", "annotations"),
		&cobra.Command{
			Use: "delete NAME...", Short: i18n.T("Delete Pods at once"), Example: "  pod delete one two\n  pod delete 'web-*'",
			Args: cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(podNames),
			RunE: func(cmd *cobra.Command, args []string) error {
				return engine.Each(args, func(pattern string) error {
					return v.forMatchingPods(cmd.Context(), pattern, func(ctx context.Context, client *kube.Client, namespace, name string) error {
						return client.Pods(namespace).Delete(ctx, name, *metav1.NewDeleteOptions(0))
					})
				})
			},
		},
	)
}

func (v vocabulary) typedClient() (*kube.Client, error) {
	return kube.New(v.Gate.Config(apigate.User))
}

type podAction func(ctx context.Context, client *kube.Client, namespace, name string) error

// forPods acts on the named Pods, and stops at the first failure. A few are taken
// in order, so that a lesson's events always are; thousands, several at a time.
func (v vocabulary) forPods(ctx context.Context, namespace string, names []string, act podAction) error {
	const podsPerWorker, mostWorkers = 50, 16
	client, err := v.typedClient()
	if err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	workqueue.ParallelizeUntil(ctx, min(1+len(names)/podsPerWorker, mostWorkers), len(names), func(i int) {
		if err := act(ctx, client, namespace, names[i]); err != nil {
			fail(err)
		}
	})
	return context.Cause(ctx)
}

func (v vocabulary) forMatchingPods(ctx context.Context, key string, act podAction) error {
	namespace, pattern := splitKey(key)
	if !strings.ContainsAny(pattern, "*?[") {
		return v.forPods(ctx, namespace, []string{pattern}, act)
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return fault.Usage.Wrap(i18n.Errorf("%q is not a pattern; write one like 'web-*'", key))
	}
	var names []string
	v.lab.Store.Locked(func() {
		for _, pod := range v.Mirror.Objects("pods") {
			if matches, _ := path.Match(pattern, pod.GetName()); matches && pod.GetNamespace() == namespace {
				names = append(names, pod.GetName())
			}
		}
	})
	if len(names) == 0 {
		return i18n.Errorf("no Pod in the namespace %s matches %q", namespace, pattern)
	}
	slices.Sort(names)
	return v.forPods(ctx, namespace, names, act)
}

func (v vocabulary) podMetadataCommand(verb, field string) *cobra.Command {
	return &cobra.Command{
		Use: verb + " NAME KEY=VALUE...", Short: i18n.T("Set a Pod's %s; KEY- removes one", field),
		Example: "  pod " + verb + " two foo=biz\n  pod " + verb + " 'web-*' foo-",
		Args:    cmdtree.AtLeast(2), ValidArgsFunction: v.Completes(podNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			changes := map[string]*string{}
			for _, assignment := range args[1:] {
				if key, value, sets := strings.Cut(assignment, "="); sets {
					changes[key] = &value
				} else if key, removes := strings.CutSuffix(assignment, "-"); removes {
					changes[key] = nil
				} else {
					return fault.Usage.Wrap(i18n.Errorf("write %q as KEY=VALUE, or as KEY- to remove it", assignment))
				}
			}
			patch, err := json.Marshal(map[string]map[string]map[string]*string{"metadata": {field: changes}})
			if err != nil {
				return err
			}
			return v.forMatchingPods(cmd.Context(), args[0], func(ctx context.Context, client *kube.Client, namespace, name string) error {
				_, err := client.Pods(namespace).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
				return err
			})
		},
	}
}
