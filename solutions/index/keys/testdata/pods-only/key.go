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
	if pod, ok := obj.(*corev1.Pod); ok {
		return pod.Namespace + "/" + object.GetName(), nil
	}
	return object.GetName(), nil
}
