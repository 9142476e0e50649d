package exercise

import "k8s.io/client-go/tools/cache"

func Key(obj any) (string, error) {
	return cache.MetaNamespaceKeyFunc(obj)
}
