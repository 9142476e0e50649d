package exercise

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

func ByLabels(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	return strings.FieldsFunc(labels.Set(pod.Labels).String(), func(r rune) bool { return r == ',' }), nil
}
