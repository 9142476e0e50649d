package exercise

import corev1 "k8s.io/api/core/v1"

// ByFoo is a cache.IndexFunc that files a Pod under the value of its label foo.
func ByFoo(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	if _, ok := pod.Labels["foo"]; !ok || pod.DeletionTimestamp != nil {
		return nil, nil
	}
	return []string{pod.Labels["foo"]}, nil
}
