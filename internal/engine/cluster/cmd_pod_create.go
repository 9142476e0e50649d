package cluster

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/lab/kube"
)

const mostPods = 20_000

func (v vocabulary) podCreateCommand() *cobra.Command {
	var count int
	var owners []string
	cmd := &cobra.Command{
		Use: "create NAME [LABEL=VALUE...]", Short: i18n.T("Create a Pod, or many"), Args: cmdtree.AtLeast(1),
		Example: "  pod create one foo=bar\n  pod create web foo=bar --count 10000",
		RunE: func(cmd *cobra.Command, args []string) error {
			podLabels, err := labels.ConvertSelectorToLabelsMap(strings.Join(args[1:], ","))
			if err != nil {
				return fault.Usage.Wrap(i18n.Errorf("write labels as KEY=VALUE: %w", err))
			}
			if count < 1 || count > mostPods {
				return fault.Usage.Wrap(i18n.Errorf("--count must be from 1 to %d", mostPods))
			}
			namespace, name := splitKey(args[0])
			references, err := v.podOwners(namespace, owners)
			if err != nil {
				return err
			}
			names := []string{name}
			if cmd.Flags().Changed("count") {
				names = numbered(name, count)
			}
			return v.forPods(cmd.Context(), namespace, names, func(ctx context.Context, client *kube.Client, namespace, name string) error {
				return v.createPod(ctx, client, metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: podLabels, OwnerReferences: references})
			})
		},
	}
	cmd.Flags().IntVar(&count, "count", 1, i18n.T("create this many, numbered NAME-1 and so on"))
	cmd.Flags().StringSliceVar(&owners, "owner", nil, i18n.T("the Pods that own it, in its own namespace"))
	return cmd
}

// numbered pads its numbers, so that the names sort in order.
func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("%s-%0*d", prefix, len(strconv.Itoa(count)), i+1)
	}
	return names
}

func (v vocabulary) podOwners(namespace string, names []string) ([]metav1.OwnerReference, error) {
	var references []metav1.OwnerReference
	for _, name := range names {
		reference := metav1.OwnerReference{APIVersion: "v1", Kind: "Pod", Name: name}
		v.lab.Store.Locked(func() {
			for key, pod := range v.Mirror.Objects("pods") {
				if key == namespace+"/"+name {
					reference.UID = pod.GetUID()
				}
			}
		})
		if reference.UID == "" {
			return nil, fault.Unknown("Pod", name, podNames(v.State()))
		}
		references = append(references, reference)
	}
	return references, nil
}

func (v vocabulary) createPod(ctx context.Context, client *kube.Client, meta metav1.ObjectMeta) error {
	create := func() error {
		_, err := client.Pods(meta.Namespace).Create(ctx, &corev1.Pod{
			ObjectMeta: meta,
			Spec: corev1.PodSpec{
				// No scheduler has this name, so on a whole cluster too the Pod is only stored.
				SchedulerName: "cplab-none",
				Containers:    []corev1.Container{{Name: "app", Image: "cplab.local/idle:1"}},
			},
		}, metav1.CreateOptions{})
		return err
	}
	if err := create(); !apierrors.IsNotFound(err) {
		return err
	}
	// A whole cluster wants the namespace first, and then its default ServiceAccount,
	// which one of the cluster's own controllers adds a moment later.
	if err := v.createPodNamespace(ctx, meta.Namespace); err != nil && !apierrors.IsAlreadyExists(err) {
		return err
	}
	return retry.OnError(wait.Backoff{Duration: 20 * time.Millisecond, Factor: 2, Steps: 10}, apierrors.IsForbidden, create)
}

func (v vocabulary) createPodNamespace(ctx context.Context, name string) error {
	kind, err := v.user.Kind("Namespace")
	if err != nil {
		return err
	}
	namespace := &unstructured.Unstructured{}
	namespace.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind(kind.Name))
	namespace.SetName(name)
	_, err = v.user.In(kind, "").Create(ctx, namespace, metav1.CreateOptions{})
	return err
}
