package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

func Version(resources xdshost.Resources) (string, error) {
	encoded, err := cache.MarshalResource(resources[resource.EndpointType][0])
	return cache.HashResource(encoded)[:8], err
}
