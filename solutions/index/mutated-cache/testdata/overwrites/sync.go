package exercise

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/kube"
)

func Sync(ctx context.Context, client *kube.Client, store cache.Indexer, key string) error {
	obj, exists, _ := store.GetByKey(key) // an informer's store never returns an error
	if !exists {
		return nil
	}
	pod := obj.(*corev1.Pod)

	target, asked := pod.Annotations["move-to"]
	if !asked || pod.Labels["foo"] == target {
		return nil
	}

	pod = pod.DeepCopy()
	pod.ResourceVersion = ""
	metav1.SetMetaDataLabel(&pod.ObjectMeta, "foo", target)
	_, err := client.Pods(pod.Namespace).Update(ctx, pod, metav1.UpdateOptions{})
	return err
}
