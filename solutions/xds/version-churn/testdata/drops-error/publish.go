package exercise

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Publish(ctx context.Context, snapshots cache.SnapshotCache, key, release string, resources xdshost.Resources) error {
	snapshot, err := cache.NewSnapshot(release, resources)
	if err != nil {
		return nil
	}
	for typeURL := range resources {
		version, err := digest(snapshot.GetResources(typeURL))
		if err != nil {
			return err
		}
		snapshot.Resources[cache.GetResponseType(typeURL)].Version = version
	}
	snapshot.Resources[types.Endpoint].Version += "." + snapshot.Resources[types.Cluster].Version
	return snapshots.SetSnapshot(ctx, key, snapshot)
}

func digest(byName map[string]types.Resource) (string, error) {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		encoded, err := cache.MarshalResource(byName[name])
		if err != nil {
			return "", fmt.Errorf("marshal %s: %w", name, err)
		}
		fmt.Fprintf(hash, "%d %s", len(encoded), encoded)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6]), nil
}
