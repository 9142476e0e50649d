package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
)

func Mux(snapshots, _ cache.Cache) cache.Cache { return snapshots }
