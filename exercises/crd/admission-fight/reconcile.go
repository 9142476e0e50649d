// Task: when admission rewrites a field of the Deployment, this controller never
// finishes. Make it come to rest and report, whatever admission does, without
// repeating writes that change nothing. Send your own values, never admission's.
// It must still undo other people's edits, and leave alone what is theirs.
//
// 任务：当准入改写了 Deployment 的某个字段，这个控制器就永远停不下来。
// 请让它无论准入做什么都能停下并汇报，且不反复发送毫无效果的写入。
// 要发送自己想要的值，而不是准入改写后的值。
// 它仍然必须撤销别人对这些字段的修改，也不能动属于别人的东西。

package exercise

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// errLookAgain requeues the key, so that the next round can verify a write.
var errLookAgain = errors.New("the Deployment has been written; look again")

// Reconcile runs one round. If it returns an error, the key is requeued with back-off.
func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments := c.Deployments(instance.Namespace)
	desired := c.DesiredDeployment(instance)

	current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		if _, err := deployments.Create(ctx, desired, metav1.CreateOptions{}); err != nil {
			return fmt.Errorf("create the Deployment: %w", err)
		}
		return errLookAgain
	}
	if err != nil {
		return fmt.Errorf("read the Deployment: %w", err)
	}
	if !metav1.IsControlledBy(current, instance) {
		return fmt.Errorf("deployment %s belongs to something else", current.Name)
	}

	updated := withOwnedFields(current, desired)
	if equality.Semantic.DeepEqual(current.Spec, updated.Spec) {
		return c.ConfirmApplied(ctx, instance)
	}
	if _, err := deployments.Update(ctx, updated, metav1.UpdateOptions{}); err != nil {
		return fmt.Errorf("update the Deployment: %w", err)
	}
	return errLookAgain
}

// withOwnedFields returns a copy of current with desired's replicas, image and arguments.
func withOwnedFields(current, desired *appsv1.Deployment) *appsv1.Deployment {
	updated := current.DeepCopy()
	updated.Spec.Replicas = desired.Spec.Replicas
	envoy := desired.Spec.Template.Spec.Containers[0]
	for i := range updated.Spec.Template.Spec.Containers {
		if container := &updated.Spec.Template.Spec.Containers[i]; container.Name == envoy.Name {
			container.Image, container.Args = envoy.Image, envoy.Args
			return updated
		}
	}
	updated.Spec.Template.Spec.Containers = append(updated.Spec.Template.Spec.Containers, envoy)
	return updated
}
