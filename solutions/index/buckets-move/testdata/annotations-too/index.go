package exercise

import corev1 "k8s.io/api/core/v1"

func ByLabels(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	values := make([]string, 0, len(pod.Labels))
	for name, value := range pod.Labels {
		values = append(values, name+"="+value)
	}
	for name, value := range pod.Annotations {
		values = append(values, name+"="+value)
	}
	return values, nil
}
