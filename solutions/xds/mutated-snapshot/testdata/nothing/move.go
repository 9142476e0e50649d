package exercise

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Move(context.Context, cache.SnapshotCache, string, xdshost.Move) error {
	return nil
}
