// Task: this controller can leak a registration, and can keep a deleted instance
// for ever. Make it safe against a crash or a failure between any two calls. Each
// instance has one registration, under a name that no successor gets; a deletion
// ends even if the Deployment is gone; other finalizers stay; and a round with
// nothing to do writes nothing. Keep the name controller.Finalizer, and do not call
// c.AddFinalizer, c.RemoveFinalizer or c.Reconcile.
//
// 任务：这个控制器可能泄漏注册记录，也可能让已删除的实例永远删不掉。请修改它，
// 使任意两次调用之间发生崩溃或失败都没有关系。每个实例有一条注册记录，其名字
// 不会再给后继者；即使 Deployment 已经不在，删除也能结束；别人的 finalizer 要
// 保留；无事可做的一轮不写入。finalizer 仍用 controller.Finalizer 这个名字，
// 不能调用 c.AddFinalizer、c.RemoveFinalizer 和 c.Reconcile。

package exercise

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// Reconcile runs one round, on its own copy of the cached instance. An error
// retries it with back-off. No round runs for an instance that is gone.
func Reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if instance.DeletionTimestamp != nil {
		return cleanUp(ctx, c, instance)
	}
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return err
	}
	name, err := registrationName(ctx, c, instance)
	if err != nil {
		return err
	}
	if err := c.Register(ctx, instance, name); err != nil {
		return err
	}
	if !slices.Contains(instance.Finalizers, controller.Finalizer) {
		instance.Finalizers = append(instance.Finalizers, controller.Finalizer)
		if err := update(ctx, c, instance); err != nil {
			return err
		}
	}
	return c.ConfirmApplied(ctx, instance)
}

// cleanUp runs for an instance that is being deleted.
func cleanUp(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	name, err := registrationName(ctx, c, instance)
	if err != nil {
		return err
	}
	instance.Finalizers = nil
	if err := update(ctx, c, instance); err != nil {
		return err
	}
	// That the registry has no such name is no error.
	return c.Registry.Remove(ctx, name)
}

// registrationName is the name under which instance's gateway is registered.
func registrationName(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) (string, error) {
	deployment, err := c.Deployments(instance.Namespace).Get(ctx, instance.Name, metav1.GetOptions{})
	if err != nil {
		return "", fmt.Errorf("find the registration: %w", err)
	}
	return "gateway-" + string(deployment.UID), nil
}

// update writes instance. The server refuses if it has changed since it was read.
func update(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	_, err := c.GatewayInstances(instance.Namespace).Update(ctx, instance, metav1.UpdateOptions{})
	return err
}
