package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"
)

// InDoubt returns the names of the resources in which a client may differ from
// accepted, now that it has NACKed rejected. Both are of one type, by name.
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

// Restore returns the snapshot that takes a client back to good, after it has
// NACKed some type of bad. version has never been used. Neither snapshot may be edited.
func Restore(good, bad *cache.Snapshot, version string) *cache.Snapshot {
	restored := &cache.Snapshot{Resources: good.Resources}
	for responseType := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(responseType) // every type below UnknownType has one
		// The client may claim either snapshot's version of this type, so neither will do.
		if len(InDoubt(good.GetResources(typeURL), bad.GetResources(typeURL))) > 0 {
			restored.Resources[responseType].Version = version
		}
	}
	return restored
}
