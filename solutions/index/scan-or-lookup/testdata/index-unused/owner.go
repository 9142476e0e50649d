package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

const ownerIndex = "owner"

func Indexers() cache.Indexers {
	return cache.Indexers{ownerIndex: ownerUIDs}
}

func ownerUIDs(obj any) ([]string, error) {
	var uids []string
	for _, reference := range obj.(*corev1.Pod).OwnerReferences {
		uids = append(uids, string(reference.UID))
	}
	return uids, nil
}

func PodsOf(store cache.Indexer, owner types.UID) ([]*corev1.Pod, error) {
	var pods []*corev1.Pod
	for _, obj := range store.List() {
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
