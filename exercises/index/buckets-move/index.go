// Task: a lookup of "foo=bar" finds a Pod only if that is its one label. File a Pod
// under name=value for each of its labels, and under nothing else.
//
// 任务：只有当 foo=bar 是 Pod 唯一的标签时，查 "foo=bar" 才能找到它。请把 Pod 归到
// 它每个标签的 name=value 下面，此外不进任何桶。

package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// ByLabels is a cache.IndexFunc for finding Pods by a label, written name=value.
func ByLabels(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	return []string{labels.Set(pod.Labels).String()}, nil
}
