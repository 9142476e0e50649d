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
		uids = append(uids, string(reference.UID)[:8])
	}
	return uids, nil
}

func PodsOf(store cache.Indexer, owner types.UID) ([]*corev1.Pod, error) {
	objects, err := store.ByIndex(ownerIndex, string(owner)[:8])
	if err != nil {
		return nil, err
	}
	pods := make([]*corev1.Pod, len(objects))
	for i, obj := range objects {
		pods[i] = obj.(*corev1.Pod)
	}
	return pods, nil
}
