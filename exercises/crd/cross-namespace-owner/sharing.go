// Task: a whole cluster deletes a shared Secret while it is in use, and anyone may
// use it. Allow only the namespaces that it lists, keep it while one of their
// instances uses it, and delete it with the last. There can be several Secrets, and
// one with no list allows nobody. A list can change: an instance whose namespace
// is no longer on it counts for nothing. Leave a Secret's data and list as they are.
//
// 任务：在完整的集群里，共享的 Secret 还在使用中就被删除了，而且谁都能用它。
// 请只允许它列出的命名空间；只要其中还有实例在用就保留它，并随最后一个删除它。
// Secret 可能有多个，没有名单的 Secret 谁也不允许。名单会变：命名空间已不在名单上的
// 实例不再算数。不要改动 Secret 的数据和名单。

package exercise

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// Acquire runs in every round of an instance that names secret, which has just
// been read from the server. It returns ErrNotAllowed to refuse the instance.
func Acquire(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	if slices.ContainsFunc(secret.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.UID == instance.UID }) {
		return nil
	}
	secret.OwnerReferences = append(secret.OwnerReferences, metav1.OwnerReference{
		APIVersion: api.GroupVersion.String(),
		Kind:       api.Kind.Kind,
		Name:       instance.Name,
		UID:        instance.UID,
	})
	_, err := c.Secrets(secret.Namespace).Update(ctx, secret, metav1.UpdateOptions{})
	return err
}

// Release runs, at least once, when an instance that names secret is being
// deleted, even one that was refused. The instance goes once it returns nil.
func Release(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	// The garbage collector deletes the Secret once all its owners are gone.
	return nil
}
