package exercise

import (
	"context"
	"k8s.io/client-go/tools/cache"
	"time"
)

func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	if !cache.WaitForCacheSync(ctx.Done(), hasSynced) {
		return nil, ctx.Err()
	}
	return store.ListKeys(), nil
}
