package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
)

func InDoubt(accepted, rejected map[string]types.Resource) []string {
	return nil
}

func Restore(good, bad *cache.Snapshot, version string) *cache.Snapshot {
	return bad
}
