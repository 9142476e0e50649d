// Task: when a name is used again, the clean-up of the old object harms the new
// one. Mend both functions, so that a clean-up touches only what was its own, and
// still removes all of that, even if a request fails. Do not call
// controller.RegistrationName or c.Reconcile.
//
// 任务：名字被再次使用时，旧对象的清理会伤及新对象。请修好这两个函数，
// 让清理只动属于它自己的东西，并且即使请求失败也能清理干净。
// 不能调用 controller.RegistrationName 和 c.Reconcile。

package exercise

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// RegistrationName is the name under which instance is registered, and which its
// clean-up removes.
func RegistrationName(instance *api.GatewayInstance) string {
	return instance.Namespace + "/" + instance.Name
}

// DeleteDeployment deletes the Deployment of an instance that is being deleted.
// The finalizer is removed once it returns nil; an error retries the clean-up.
func DeleteDeployment(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments := c.Deployments(instance.Namespace)
	deployment, err := deployments.Get(ctx, instance.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if owner := metav1.GetControllerOf(deployment); owner == nil || owner.Name != instance.Name {
		return nil // someone else's
	}
	return deployments.Delete(ctx, deployment.Name, metav1.DeleteOptions{})
}
