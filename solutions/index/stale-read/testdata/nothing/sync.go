package exercise

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/kube"
)

func Sync(context.Context, *kube.Client, cache.Indexer, string) error { return nil }
