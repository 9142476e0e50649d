// Package exercise reads the keys in an informer's store.
package exercise

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return informerhost.Program(informerhost.Hooks{Reader: informerhost.Reader{
		Name: "Names",
		Read: func(ctx context.Context, store cache.Indexer, hasSynced cache.InformerSynced, _ string) ([]string, error) {
			return Names(ctx, store, hasSynced)
		},
	}})
}
