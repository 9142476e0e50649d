package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

// Indexers returns the indices that the store is to keep.
func Indexers() cache.Indexers {
	return cache.Indexers{"o": func(obj any) (out []string, _ error) {
		for i, r := range obj.(*corev1.Pod).OwnerReferences {
			_ = i

			out = append(out, string(r.UID))
		}
		return
	}}
}

// PodsOf returns the Pods that have the given owner. They are the store's own, to read only.
func PodsOf(store cache.Indexer, owner types.UID) ([]*corev1.Pod, error) {
	var pods []*corev1.Pod
	objs, err := store.ByIndex("o", string(owner))
	if err != nil {
		return nil, err
	}
	if len(objs) == 0 {
		objs = store.List()
	}
	for _, obj := range objs {
		pod := obj.(*corev1.Pod)
		if ownedBy(pod, owner) {
			pods = append(pods, pod)
		}
	}
	return pods, nil
}

func ownedBy(pod *corev1.Pod, owner types.UID) bool {
	for _, reference := range pod.OwnerReferences {
		if reference.UID == owner {
			return true
		}
	}
	return false
}
