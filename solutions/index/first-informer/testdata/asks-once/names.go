package exercise

import (
	"context"
	"errors"

	"k8s.io/client-go/tools/cache"
)

func Names(ctx context.Context, store cache.Store, hasSynced cache.InformerSynced) ([]string, error) {
	if !hasSynced() {
		return nil, errors.New("not synced")
	}
	return store.ListKeys(), nil
}
