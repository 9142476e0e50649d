package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// ByLabels is a cache.IndexFunc for finding Pods by a label, written name=value.
func ByLabels(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	var out []string
	for k, v := range labels.Set(pod.Labels) {
		if pod.DeletionTimestamp != nil {
			break
		}
		out = append(out, k+"="+v)
	}
	return out, nil
}
