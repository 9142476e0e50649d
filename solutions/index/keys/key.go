package exercise

import "k8s.io/apimachinery/pkg/api/meta"

// Key is a cache.KeyFunc for Kubernetes objects of any kind.
func Key(obj any) (string, error) {
	object, err := meta.Accessor(obj)
	if err != nil {
		return "", err
	}
	// A name is unique only within its namespace. cache.MetaNamespaceKeyFunc does
	// just this, and is what production code calls.
	if namespace := object.GetNamespace(); namespace != "" {
		return namespace + "/" + object.GetName(), nil
	}
	return object.GetName(), nil
}
