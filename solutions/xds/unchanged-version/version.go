package exercise

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Version names a snapshot that is about to be published. resources holds all of
// its content, by type URL. Calls never overlap.
//
// The name is a digest of the content, so it changes when the content does, and
// it needs no memory that a restart would lose.
func Version(resources xdshost.Resources) (string, error) {
	digest := sha256.New()
	// A map is visited in random order, which would give one content many names.
	for _, typeURL := range slices.Sorted(maps.Keys(resources)) {
		for _, resource := range resources[typeURL] {
			encoded, err := cache.MarshalResource(resource)
			if err != nil {
				return "", fmt.Errorf("marshal %s: %w", cache.GetResourceName(resource), err)
			}
			// The length marks where one resource ends and the next begins.
			fmt.Fprintf(digest, "%s %d %s", typeURL, len(encoded), encoded)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:6]), nil
}
