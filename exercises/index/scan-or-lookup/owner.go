// Task: PodsOf is right, but it visits every Pod in the cluster to find ten. Make
// its work depend on the size of its answer, and not on the size of the store. If
// the store gives an error, return it.
//
// 任务：PodsOf 的结果是对的，但为了找十个 Pod，它访问了集群里的每一个。请让它的
// 工作量取决于结果的大小，而不是 store 的大小。store 返回错误时，要把错误返回出去。

package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

// Indexers returns the indices that the store is to keep.
func Indexers() cache.Indexers {
	return cache.Indexers{}
}

// PodsOf returns the Pods that have the given owner. They are the store's own, to read only.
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
