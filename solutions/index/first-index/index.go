package exercise

import corev1 "k8s.io/api/core/v1"

// ByFoo is a cache.IndexFunc that files a Pod under the value of its label foo.
func ByFoo(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	value, labelled := pod.Labels["foo"]
	if !labelled {
		// No values means no bucket. "" would be a bucket like any other.
		return nil, nil
	}
	return []string{value}, nil
}
