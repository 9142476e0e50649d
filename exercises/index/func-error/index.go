// Task: one Pod with a mistyped label takes the whole controller down. Make it
// survive, without calling that Pod either high or low.
//
// 任务：一个标签写错的 Pod 就能拖垮整个控制器。请让它活下来，
// 同时不要把那个 Pod 算作 high 或 low。

package exercise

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
	if err != nil {
		return nil, err
	}
	if priority >= 100 {
		return []string{"high"}, nil
	}
	return []string{"low"}, nil
}
