package kind

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/kind/pkg/cluster"

	"github.com/cplab/cplab/internal/base/i18n"
)

// pollGap paces the waits for what announces itself through no watch.
const pollGap = 100 * time.Millisecond

// Cluster is a borrowed cluster. Its node is cordoned until RunPods: when a Pod
// starts depends on a registry and a clock, and no verdict may.
type Cluster struct {
	config  *rest.Config
	core    corev1client.CoreV1Interface
	node    string
	release func()
}

// Config reaches the API server directly, with every permission.
func (c *Cluster) Config() *rest.Config { return rest.CopyConfig(c.config) }

// Close gives the cluster back. It stays as it is until the next Borrow.
func (c *Cluster) Close() { c.release() }

// RunPods lets the node take Pods from now on.
func (c *Cluster) RunPods(ctx context.Context) error { return c.setCordon(ctx, false) }

func (c *Cluster) setCordon(ctx context.Context, cordoned bool) error {
	patch := fmt.Appendf(nil, `{"spec": {"unschedulable": %t}}`, cordoned)
	_, err := c.core.Nodes().Patch(ctx, c.node, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

// A probe fails while a cluster is not fit for use.
type probe func(*Cluster, context.Context) error

// connect returns once the cluster is healthy, or fails after limit.
func connect(ctx context.Context, provider *cluster.Provider, name string, limit time.Duration, health probe) (*Cluster, error) {
	kubeconfig, err := provider.KubeConfig(name, false)
	if err != nil {
		return nil, err
	}
	c := &Cluster{node: name + "-control-plane"}
	if c.config, err = clientcmd.RESTConfigFromKubeConfig([]byte(kubeconfig)); err != nil {
		return nil, err
	}
	c.config.QPS, c.config.WarningHandler = -1, rest.NoWarnings{}
	if c.core, err = corev1client.NewForConfig(c.config); err != nil {
		return nil, err
	}
	var ailment error
	err = wait.PollUntilContextTimeout(ctx, pollGap, limit, true, func(ctx context.Context) (bool, error) {
		ailment = health(c, ctx)
		return ailment == nil, nil
	})
	return c, errors.Join(ailment, err)
}

// serving is a probe that writes nothing.
func (c *Cluster) serving(ctx context.Context) error {
	return c.core.RESTClient().Get().AbsPath("/readyz").Do(ctx).Error()
}

func (c *Cluster) health(ctx context.Context) error {
	if err := c.serving(ctx); err != nil {
		return err
	}
	node, err := c.core.Nodes().Get(ctx, c.node, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(node.Status.Conditions, func(condition corev1.NodeCondition) bool {
		return condition.Type == corev1.NodeReady && condition.Status == corev1.ConditionTrue
	}) {
		return i18n.Errorf("its node is not ready")
	}
	return c.controllersAnswer(ctx)
}

// controllersAnswer deletes an account that Kubernetes' controllers put back, since
// a healthy API server says nothing about them.
func (c *Cluster) controllersAnswer(ctx context.Context) error {
	const name = "default"
	accounts := c.core.ServiceAccounts(metav1.NamespacePublic)
	if err := accounts.Delete(ctx, name, metav1.DeleteOptions{}); err != nil {
		return err
	}
	return wait.PollUntilContextCancel(ctx, pollGap/5, true, func(ctx context.Context) (bool, error) {
		_, err := accounts.Get(ctx, name, metav1.GetOptions{})
		return err == nil, nil
	})
}
