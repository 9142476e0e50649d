// Task: when a write fails, this controller never tries it again, and even when
// one succeeds, the index is left wrong. Mend Sync. It must work for any Pod, change
// nothing but the label foo, and write nothing when that is right already.
//
// 任务：写入失败后，这个控制器再也不会重写；即使写入成功，索引也是错的。请修好 Sync。
// 它要适用于任何 Pod，只改 foo 这一个标签，标签已经正确时不发出写入。

package exercise

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/kube"
)

// Sync sets a Pod's label foo to the value of its annotation move-to. If it
// returns an error, the key is retried.
func Sync(ctx context.Context, client *kube.Client, store cache.Indexer, key string) error {
	obj, exists, err := store.GetByKey(key)
	if err != nil || !exists {
		return err
	}
	pod := obj.(*corev1.Pod)

	target, asked := pod.Annotations["move-to"]
	if !asked || pod.Labels["foo"] == target {
		return nil
	}

	metav1.SetMetaDataLabel(&pod.ObjectMeta, "foo", target)
	_, err = client.Pods(pod.Namespace).Update(ctx, pod, metav1.UpdateOptions{})
	return err
}
