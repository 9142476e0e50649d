package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"
)

func InDoubt(accepted, rejected map[string]types.Resource) []string {
	if len(accepted) == 0 {
		return nil
	}
	var names []string
	for name, r := range accepted {
		if !proto.Equal(r, rejected[name]) {
			names = append(names, name)
		}
	}
	for name := range rejected {
		if accepted[name] == nil {
			names = append(names, name)
		}
	}
	return names
}

func Restore(good, bad *cache.Snapshot, version string) *cache.Snapshot {
	next := &cache.Snapshot{Resources: good.Resources}
	for kind := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(kind)
		next.Resources[kind].Version = bad.GetVersion(typeURL)
		if len(InDoubt(good.GetResources(typeURL), bad.GetResources(typeURL))) > 0 {
			next.Resources[kind].Version = version
		}
	}
	return next
}
