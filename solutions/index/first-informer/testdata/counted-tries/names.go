package exercise

import "time"
import "errors"

import (
	"context"

	"k8s.io/client-go/tools/cache"
)

// Names returns the key of every Pod. store and hasSynced belong to an informer
// that has been started.
func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	for range 300 {
		if hasSynced() {
			return store.ListKeys(), nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
	return nil, errors.New("not synced")
}
