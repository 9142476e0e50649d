package exercise

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
)

func ByUrgency(obj any) ([]string, error) {
	label, labelled := obj.(*corev1.Pod).Labels["priority"]
	if !labelled {
		return nil, nil
	}
	priority, err := strconv.ParseFloat(label, 64)
	if err != nil {
		return []string{"invalid"}, nil
	}
	if priority >= 100 {
		return []string{"high"}, nil
	}
	return []string{"low"}, nil
}
