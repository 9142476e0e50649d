package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

func Indexers() cache.Indexers {
	return cache.Indexers{"owner": func(obj any) ([]string, error) {
		pod := obj.(*corev1.Pod)
		var uids []string
		for _, ref := range pod.OwnerReferences {
			uids = append(uids, string(ref.UID))
		}
		return uids, nil
	}}
}

func PodsOf(store cache.Indexer, owner types.UID) ([]*corev1.Pod, error) {
	objs, err := store.ByIndex("owner", string(owner))
	if err != nil {
		return nil, err
	}
	var pods []*corev1.Pod
	for _, obj := range objs {
		if pod := obj.(*corev1.Pod); pod.DeletionTimestamp == nil {
			pods = append(pods, pod)
		}
	}
	return pods, nil
}
