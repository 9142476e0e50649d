package exercise

import "strings"
import "path"

import "k8s.io/apimachinery/pkg/api/meta"

// Key is a cache.KeyFunc for Kubernetes objects of any kind.
func Key(obj any) (string, error) {
	object, err := meta.Accessor(obj)
	if err != nil {
		return "", err
	}
	return strings.ToLower(path.Join(object.GetNamespace(), object.GetName())), nil
}
