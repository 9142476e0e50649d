// Task: if the spec changes during a round, status announces a generation that
// has not been applied. Mend Reconcile, so that status is never ahead of the
// Deployment, even if a request fails or the instance is deleted and made again,
// and still catches up, condition included. An idle round writes nothing.
// Do not call c.ConfirmApplied or c.Reconcile.
//
// 任务：如果 spec 在一轮进行当中发生变化，status 会宣布一个尚未应用的 generation。
// 请修好 Reconcile：即使请求失败，或者实例被删除后重建，status 也绝不跑到 Deployment
// 前面，并且连同 condition 最终仍能追上。无事可做的一轮不写入。
// 不能调用 c.ConfirmApplied 和 c.Reconcile。

package exercise

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// Reconcile runs one round. instance is a copy of what the informer's cache held
// when the round began. If it returns an error, the round is retried.
func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return fmt.Errorf("apply the Deployment: %w", err)
	}

	// The cached copy may be old, and a write based on it would be a conflict.
	instances := c.GatewayInstances(instance.Namespace)
	latest, err := instances.Get(ctx, instance.Name, metav1.GetOptions{})
	if err != nil {
		return fmt.Errorf("read the instance again: %w", err)
	}

	if changed := controller.MarkApplied(&latest.Status, latest.Generation); !changed {
		return nil
	}
	_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	return err
}
