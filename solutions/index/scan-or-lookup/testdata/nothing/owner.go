package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

func Indexers() cache.Indexers {
	return cache.Indexers{}
}

func PodsOf(store cache.Indexer, owner types.UID) ([]*corev1.Pod, error) {
	return nil, nil
}
