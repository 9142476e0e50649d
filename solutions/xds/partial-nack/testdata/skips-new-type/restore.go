package exercise

import (
	"maps"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"
)

func InDoubt(accepted, rejected map[string]types.Resource) []string {
	all := map[string]types.Resource{}
	maps.Copy(all, accepted)
	maps.Copy(all, rejected)
	maps.DeleteFunc(all, func(name string, _ types.Resource) bool { return proto.Equal(accepted[name], rejected[name]) })
	return slices.Collect(maps.Keys(all))
}

func Restore(good, bad *cache.Snapshot, version string) *cache.Snapshot {
	next := &cache.Snapshot{Resources: bad.Resources}
	for index := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(index)
		if len(good.GetResources(typeURL)) > 0 && len(InDoubt(good.GetResources(typeURL), bad.GetResources(typeURL))) > 0 {
			next.Resources[index] = cache.Resources{Version: version, Items: maps.Clone(good.Resources[index].Items)}
		}
	}
	return next
}
