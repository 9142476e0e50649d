package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
)

func Key(obj any) (string, error) {
	object, err := meta.Accessor(obj)
	if err != nil {
		return "", err
	}
	if _, isNode := obj.(*corev1.Node); isNode {
		return object.GetName(), nil
	}
	return object.GetNamespace() + "/" + object.GetName(), nil
}
