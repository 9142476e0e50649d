// Task: this handler panics when a Pod was deleted while the watch was broken. Make
// it take every deleted Pod off the roster, in any namespace, and no other. A name
// that Pods in several namespaces share stays until the last of them has gone.
//
// 任务：如果 Pod 是在 watch 断开期间被删除的，这个 handler 就会 panic。请让它把每个
// 被删除的 Pod 都从名册上去掉，不论在哪个命名空间，也不要多删。几个命名空间里的
// Pod 同名时，这个名字要留到最后一个消失为止。

package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

// Handler keeps the name of every Pod that exists on roster.
func Handler(roster *Roster) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			pod := obj.(*corev1.Pod)
			roster.Add(pod.Name)
		},
		DeleteFunc: func(obj any) {
			pod := obj.(*corev1.Pod)
			roster.Remove(pod.Name)
		},
	}
}
