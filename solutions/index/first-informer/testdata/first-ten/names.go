package exercise

import (
	"context"
	"fmt"

	"k8s.io/client-go/tools/cache"
)

func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	if !cache.WaitForCacheSync(ctx.Done(), hasSynced) {
		return nil, fmt.Errorf("wait for the first list of Pods: %w", context.Cause(ctx))
	}
	keys := store.ListKeys()
	return keys[:min(len(keys), 10)], nil
}
