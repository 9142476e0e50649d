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
	keys, err := store.IndexKeys(ownerIndex, string(owner))
	var pods []*corev1.Pod
	for _, key := range keys {
		if obj, exists, _ := store.GetByKey(key); exists {
			pods = append(pods, obj.(*corev1.Pod).DeepCopy())
		}
	}
	return pods, err
}
