package rig

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cmdtree"
	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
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
	return cmdtree.Group("pod", "Pods, as the actor user; a NAME may be NAMESPACE/NAME",
		&cobra.Command{
			Use: "create NAME [LABEL=VALUE...]", Short: "Create a Pod", Example: "  pod create one foo=bar", Args: cobra.MinimumNArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error { return v.createPod(cmd.Context(), args[0], args[1:]) },
		},
		v.podMetadataCommand("label", "labels"),
		v.podMetadataCommand("annotate", "annotations"),
		&cobra.Command{
			Use: "delete NAME...", Short: "Delete Pods at once", Args: cobra.MinimumNArgs(1), ValidArgsFunction: v.completes(podNames),
			RunE: func(cmd *cobra.Command, args []string) error {
				client, err := v.typedClient()
				if err != nil {
					return err
				}
				return each(args, func(key string) error {
					namespace, name := splitKey(key)
					return client.Pods(namespace).Delete(cmd.Context(), name, *metav1.NewDeleteOptions(0))
				})
			},
		},
	)
}

func (v vocabulary) typedClient() (*kube.Client, error) {
	return kube.New(v.cluster.gate.Config(apigate.User))
}

func (v vocabulary) createPod(ctx context.Context, key string, assignments []string) error {
	podLabels, err := labels.ConvertSelectorToLabelsMap(strings.Join(assignments, ","))
	if err != nil {
		return fault.Usage.Wrap(i18n.Errorf("write labels as KEY=VALUE: %w", err))
	}
	client, err := v.typedClient()
	if err != nil {
		return err
	}
	namespace, name := splitKey(key)
	_, err = client.Pods(namespace).Create(ctx, &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: podLabels},
		Spec: corev1.PodSpec{
			// No scheduler has this name, so on a whole cluster too the Pod is only stored.
			SchedulerName: "none",
			Containers:    []corev1.Container{{Name: "app", Image: "pause"}},
		},
	}, metav1.CreateOptions{})
	return err
}

func (v vocabulary) podMetadataCommand(verb, field string) *cobra.Command {
	return &cobra.Command{
		Use: verb + " NAME KEY=VALUE...", Short: "Set a Pod's " + field + "; KEY- removes one",
		Args: cobra.MinimumNArgs(2), ValidArgsFunction: v.completes(podNames, nil),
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
			client, err := v.typedClient()
			if err != nil {
				return err
			}
			namespace, name := splitKey(args[0])
			_, err = client.Pods(namespace).Patch(cmd.Context(), name, types.MergePatchType, patch, metav1.PatchOptions{})
			return err
		},
	}
}
