package exercise

import (
	"context"
	"time"

	"k8s.io/client-go/tools/cache"
)

func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	for !hasSynced() {
		time.Sleep(10 * time.Millisecond)
	}
	return store.ListKeys(), nil
}
