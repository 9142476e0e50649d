// Package informerhost runs an exercise beside a real shared informer on Pods,
// with a workqueue and one worker.
package informerhost

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/internal/loop"
	"github.com/cplab/cplab/lab/kube"
)

// Hooks are the parts that an exercise supplies. Each one is optional.
type Hooks struct {
	// Indexers are the informer's indices.
	Indexers cache.Indexers
	// Sync runs for the key of each Pod that is added, changed or deleted. store
	// is the informer's own. An error retries the key with back-off.
	Sync func(ctx context.Context, client *kube.Client, store cache.Indexer, key string) error
}

// Program returns an informer and a worker that call hooks.
func Program(hooks Hooks) host.Program {
	return loop.Program(func(l *loop.Loop) (loop.Sync, error) {
		store, err := loop.Watch(l, l.Watcher.Pods(metav1.NamespaceAll), loop.Informer{
			Resource: "pods",
			Example:  &corev1.Pod{},
			Indexers: hooks.Indexers,
			Handler:  l.EnqueueObject(),
		})
		return func(ctx context.Context, key string) error {
			if hooks.Sync == nil {
				return nil
			}
			return hooks.Sync(ctx, l.Client, store, key)
		}, err
	})
}

// ByLabel returns an IndexFunc that files each Pod under its value for label,
// and under nothing if it has no such label.
func ByLabel(label string) cache.IndexFunc {
	return func(obj any) ([]string, error) {
		if pod, ok := obj.(*corev1.Pod); ok {
			if value, labelled := pod.Labels[label]; labelled {
				return []string{value}, nil
			}
		}
		return nil, nil
	}
}
