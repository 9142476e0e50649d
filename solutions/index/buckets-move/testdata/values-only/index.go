package exercise

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

func ByLabels(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	return slices.Collect(maps.Values(pod.Labels)), nil
}
