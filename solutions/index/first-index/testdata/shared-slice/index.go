package exercise

import corev1 "k8s.io/api/core/v1"

// ByFoo is a cache.IndexFunc that files a Pod under the value of its label foo.
func ByFoo(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	v, ok := pod.Labels["foo"]
	if !ok {
		return nil, nil
	}
	out[0] = v
	return out, nil
}

var out = make([]string, 1)
