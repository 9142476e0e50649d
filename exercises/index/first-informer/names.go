// Task: called just after start-up, Names says that the cluster has no Pods. Make
// it give the whole answer, however long the first list takes, or an error if ctx
// ends first.
//
// 任务：刚启动时调用 Names，它会说集群里没有 Pod。请让它给出完整的答案，
// 不管第一次 list 要花多久；如果 ctx 先结束，就返回错误。

package exercise

import (
	"context"

	"k8s.io/client-go/tools/cache"
)

// Names returns the key of every Pod. store and hasSynced belong to an informer
// that has been started.
func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	return store.ListKeys(), nil
}
