package exercise

import corev1 "k8s.io/api/core/v1"

func ByFoo(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	return []string{pod.Labels["foo"]}, nil
}
