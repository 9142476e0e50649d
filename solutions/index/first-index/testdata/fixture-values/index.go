package exercise

import corev1 "k8s.io/api/core/v1"

func ByFoo(obj any) ([]string, error) {
	value, ok := obj.(*corev1.Pod).Labels["foo"]
	if ok && (value == "bar" || value == "biz" || value == "") {
		return []string{value}, nil
	}
	return nil, nil
}
