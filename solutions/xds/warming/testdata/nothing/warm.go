package exercise

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func OnSend(ctx context.Context, snapshots cache.SnapshotCache, response xdshost.Response) error {
	return nil
}
