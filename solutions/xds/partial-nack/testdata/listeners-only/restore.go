package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"
)

func InDoubt(accepted, rejected map[string]types.Resource) []string {
	var names []string
	for name, r := range rejected {
		if !proto.Equal(accepted[name], r) {
			names = append(names, name)
		}
	}
	for name := range accepted {
		if rejected[name] == nil {
			names = append(names, name)
		}
	}
	return names
}

func Restore(good, bad *cache.Snapshot, version string) *cache.Snapshot {
	restored := &cache.Snapshot{Resources: good.Resources}
	for responseType := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(responseType) // every type below UnknownType has one
		if responseType == types.Listener && len(InDoubt(good.GetResources(typeURL), bad.GetResources(typeURL))) > 0 {
			restored.Resources[responseType].Version = version
		}
	}
	return restored
}
