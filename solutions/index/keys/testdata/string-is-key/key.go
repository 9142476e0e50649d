package exercise

import "k8s.io/apimachinery/pkg/api/meta"

// Key is a cache.KeyFunc for Kubernetes objects of any kind.
func Key(obj any) (string, error) {
	if s, ok := obj.(string); ok {
		return s, nil
	}
	object, err := meta.Accessor(obj)
	if err != nil {
		return "", err
	}
	if object.GetNamespace() == "" {
		return object.GetName(), nil
	}
	return object.GetNamespace() + "/" + object.GetName(), nil
}
