package exercise

import "errors"

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
)

// ByUrgency is a cache.IndexFunc. It files a Pod under "high" if its label
// priority is 100 or more, and under "low" if it is less.
func ByUrgency(obj any) ([]string, error) {
	label, labelled := obj.(*corev1.Pod).Labels["priority"]
	if !labelled {
		return nil, nil
	}
	priority, err := strconv.Atoi(label)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return nil, nil
	}
	if priority >= 100 {
		return []string{"high"}, nil
	}
	return []string{"low"}, nil
}
