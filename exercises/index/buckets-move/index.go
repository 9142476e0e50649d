// Task: a lookup of "foo=bar" finds a Pod only if that is its one label. Make it
// find a Pod by any of its labels.
//
// 任务：只有当 foo=bar 是 Pod 唯一的标签时，查 "foo=bar" 才能找到它。
// 请让 Pod 能按它的任意一个标签被找到。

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
