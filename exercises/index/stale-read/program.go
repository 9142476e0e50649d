// Package exercise creates a helper for each app that it finds in an informer's store.
package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return informerhost.Program(informerhost.Hooks{
		Indexers: cache.Indexers{"helpers": byAppHelped},
		Sync:     Sync,
	})
}

// byAppHelped files a helper under the key of its app.
func byAppHelped(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	if app, helps := pod.Labels["helps"]; helps {
		return []string{cache.NewObjectName(pod.Namespace, app).String()}, nil
	}
	return nil, nil
}
