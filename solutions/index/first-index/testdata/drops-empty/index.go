package exercise

import corev1 "k8s.io/api/core/v1"

func ByFoo(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	if pod.Labels["foo"] == "" {
		return nil, nil
	}
	return []string{pod.Labels["foo"]}, nil
}
