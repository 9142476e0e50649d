package exercise

import (
	"context"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(context.Context, cache.SnapshotCache, string, string, xdshost.Resources) error {
	return nil
}

func OnReply(context.Context, cache.SnapshotCache, xdshost.Reply) error { return nil }
