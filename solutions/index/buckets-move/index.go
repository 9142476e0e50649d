package exercise

import corev1 "k8s.io/api/core/v1"

// ByLabels is a cache.IndexFunc for finding Pods by a label, written name=value.
func ByLabels(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	// Each value is a bucket of its own, so their order does not matter.
	values := make([]string, 0, len(pod.Labels))
	for name, value := range pod.Labels {
		values = append(values, name+"="+value)
	}
	return values, nil
}
