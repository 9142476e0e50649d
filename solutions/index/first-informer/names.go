package exercise

import (
	"context"
	"fmt"

	"k8s.io/client-go/tools/cache"
)

// Names returns the key of every Pod. store and hasSynced belong to an informer
// that has been started.
func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	// Until the first list is complete, the store cannot be told from an empty cluster.
	if !cache.WaitForCacheSync(ctx.Done(), hasSynced) {
		return nil, fmt.Errorf("wait for the first list of Pods: %w", context.Cause(ctx))
	}
	return store.ListKeys(), nil
}
