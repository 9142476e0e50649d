package exercise

import (
	"context"
	"github.com/cplab/cplab/lab/kube"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
)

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

	pod = pod.DeepCopy()
	metav1.SetMetaDataLabel(&pod.ObjectMeta, "foo", target)
	_, err = client.Pods(pod.Namespace).Update(ctx, pod, metav1.UpdateOptions{})
	if apierrors.IsConflict(err) || apierrors.IsInternalError(err) {
		return err
	}
	return nil
}
