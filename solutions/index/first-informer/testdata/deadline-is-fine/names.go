package exercise

import (
	"context"

	"k8s.io/client-go/tools/cache"
)

// Names returns the key of every Pod. store and hasSynced belong to an informer
// that has been started.
func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	if !cache.WaitForCacheSync(ctx.Done(), hasSynced) && ctx.Err() == context.Canceled {
		return nil, ctx.Err()
	}
	return store.ListKeys(), nil
}
