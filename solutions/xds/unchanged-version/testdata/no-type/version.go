package exercise

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Version(resources xdshost.Resources) (string, error) {
	digest := sha256.New()

	for _, typeURL := range slices.Sorted(maps.Keys(resources)) {
		for _, resource := range resources[typeURL] {
			encoded, err := cache.MarshalResource(resource)
			if err != nil {
				return "", fmt.Errorf("marshal %s: %w", cache.GetResourceName(resource), err)
			}

			fmt.Fprintf(digest, "%d %s", len(encoded), encoded)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:6]), nil
}
