// Task: some instances never get their Deployment, and a deleted one does not
// always return. Mend ApplyDeployment, so that any single round leaves the right
// Deployment, and writes only if something differs. Yours are the replicas, and the
// image and arguments of the container named envoy, which may be anywhere or gone.
// Keep all else. Return an error if a request fails, or if the Deployment is not
// this instance's. Do not call c.ApplyDeployment, c.EnsureDeployment or c.Reconcile.
//
// 任务：有些实例始终得不到 Deployment，被删掉的也不一定会回来。请修好
// ApplyDeployment：任何一轮都要留下正确的 Deployment，并且只在有差异时才写入。
// 归你管的是 replicas，以及名为 envoy 的容器的镜像和参数；这个容器的位置不固定，也可能被删掉。
// 其余内容保持原样。请求失败，或者 Deployment 不属于这个实例时，返回错误。
// 不能调用 c.ApplyDeployment、c.EnsureDeployment 和 c.Reconcile。

package exercise

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// ApplyDeployment runs one round. If it returns an error, the round is retried.
func ApplyDeployment(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	deployments := c.Deployments(instance.Namespace)
	desired := c.DesiredDeployment(instance) // one container, and an owner reference

	// The instance was just created.
	if instance.Generation == 1 {
		_, err := deployments.Create(ctx, desired, metav1.CreateOptions{})
		if apierrors.IsAlreadyExists(err) {
			return nil
		}
		return err
	}

	// The instance was changed.
	current, err := deployments.Get(ctx, desired.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	current.Spec = desired.Spec
	_, err = deployments.Update(ctx, current, metav1.UpdateOptions{})
	return err
}
