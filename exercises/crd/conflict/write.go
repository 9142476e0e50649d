// Task: Write erases what other people have put in the Deployment. Make it change
// only this controller's fields: the replicas, and the image and arguments of the
// container named envoy, which may be anywhere in the list, or missing. Others
// write at any moment, even between a read and a write. Update, patch and apply are
// all fine, but an apply must claim no field of theirs. Do not call
// c.EnsureDeployment, c.ApplyDeployment or c.Reconcile.
//
// 任务：Write 会抹掉别人写进 Deployment 的东西。请让它只修改这个控制器的字段：
// replicas，以及名为 envoy 的容器的镜像和参数；这个容器可能在列表的任何位置，
// 也可能不存在。别人随时会写入，哪怕是在你读取和写入之间。update、patch、apply
// 都可以，但 apply 不能认领别人的字段。不能调用 c.EnsureDeployment、
// c.ApplyDeployment 和 c.Reconcile。

package exercise

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/controller"
)

// Write is called when current, which has just been read, differs from desired in
// one of this controller's fields. desired has one container, envoy. Both are yours
// to change. nil means that the write is stored; an error retries the whole round.
func Write(ctx context.Context, c *controller.Controller, current, desired *appsv1.Deployment) error {
	deployments := c.Deployments(current.Namespace)
	current.Spec.Replicas = desired.Spec.Replicas
	current.Spec.Template.Spec.Containers = desired.Spec.Template.Spec.Containers

	_, err := deployments.Update(ctx, current, metav1.UpdateOptions{})
	if !apierrors.IsConflict(err) {
		return err
	}
	latest, err := deployments.Get(ctx, current.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	current.ResourceVersion = latest.ResourceVersion
	_, err = deployments.Update(ctx, current, metav1.UpdateOptions{})
	return err
}
