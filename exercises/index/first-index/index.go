// Task: ByFoo files Pods that do not have the label foo at all. Leave those out of
// the index, and keep every Pod that does have it.
//
// 任务：ByFoo 把根本没有 foo 标签的 Pod 也收进了索引。请把它们排除在外，
// 同时保留每一个带这个标签的 Pod。

package exercise

import corev1 "k8s.io/api/core/v1"

// ByFoo is a cache.IndexFunc that files a Pod under the value of its label foo.
func ByFoo(obj any) ([]string, error) {
	pod := obj.(*corev1.Pod)
	return []string{pod.Labels["foo"]}, nil
}
