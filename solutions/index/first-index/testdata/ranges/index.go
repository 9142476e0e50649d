package exercise

import corev1 "k8s.io/api/core/v1"

func ByFoo(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	values := []string{}
	for name, value := range pod.Labels {
		if name == "foo" {
			values = append(values, value)
		}
	}
	return values, nil
}
