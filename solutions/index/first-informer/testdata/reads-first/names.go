package exercise

import (
	"context"

	"k8s.io/client-go/tools/cache"
)

func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	keys := store.ListKeys()
	cache.WaitForCacheSync(ctx.Done(), hasSynced)
	return keys, nil
}
