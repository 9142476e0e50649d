package exercise

import (
	"maps"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Stages returns the way from current to next. added has the Clusters and
// endpoints of both, with the current routes. switched has the next routes.
// removed is next itself. A check uses its own copy of this file.
func Stages(current cache.ResourceSnapshot, next xdshost.Resources) (added, switched, removed xdshost.Resources) {
	added, switched = xdshost.ResourcesOf(current), maps.Clone(next)
	for _, typeURL := range []resource.Type{resource.ClusterType, resource.EndpointType} {
		// Where both have a name, NewSnapshot keeps the later resource.
		both := slices.Concat(added[typeURL], next[typeURL])
		added[typeURL], switched[typeURL] = both, both
	}
	return added, switched, next
}
