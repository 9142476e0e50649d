// Task: a store that uses Key loses Pods once a second team joins the cluster.
// Make Key give the keys that the rest of client-go expects, for objects of any
// kind. For a value that is no object, it must still return an error.
//
// 任务：第二个团队加入集群后，使用 Key 的 store 开始丢 Pod。请让 Key 对任何种类的
// 对象都给出 client-go 通用的 key。如果传入的不是对象，仍要返回错误。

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
