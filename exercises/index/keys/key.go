// Task: a store that uses Key loses Pods once a second team joins the cluster.
// Make Key give the keys that the rest of client-go expects.
//
// 任务：第二个团队加入集群后，使用 Key 的 store 开始丢 Pod。
// 请让 Key 给出 client-go 其余部分所期望的 key。

package exercise

import "k8s.io/apimachinery/pkg/api/meta"

// Key is a cache.KeyFunc for Kubernetes objects of any kind.
func Key(obj any) (string, error) {
	object, err := meta.Accessor(obj)
	if err != nil {
		return "", err
	}
	return object.GetName(), nil
}
