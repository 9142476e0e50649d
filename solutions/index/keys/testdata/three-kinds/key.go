package exercise

import (
	"fmt"
	corev1 "k8s.io/api/core/v1"
)

func Key(obj any) (string, error) {
	switch o := obj.(type) {
	case *corev1.Pod:
		return o.Namespace + "/" + o.Name, nil
	case *corev1.Service:
		return o.Namespace + "/" + o.Name, nil
	case *corev1.Node:
		return o.Name, nil
	}
	return "", fmt.Errorf("%T is not an object", obj)
}
