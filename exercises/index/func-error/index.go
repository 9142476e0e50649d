// Task: one Pod with a mistyped label takes the whole controller down. Make it
// survive. A Pod whose priority is not a whole number in decimal digits is neither
// high nor low; every other Pod is filed as before.
//
// 任务：一个标签写错的 Pod 就能拖垮整个控制器。请让它不再崩溃。priority 不是
// 十进制整数的 Pod 既不算 high 也不算 low；其余 Pod 照旧归类。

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
