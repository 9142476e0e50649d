package gate

import (
	"sync"

	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/internal/xds/resource"
)

// decodedBytes is how much a decoder remembers before it starts afresh.
const decodedBytes = 4 << 20

// decoder decodes a resource once, however many streams it is sent on. It is safe
// for concurrent use.
type decoder struct {
	mu    sync.Mutex
	known map[string]map[string]*resource.Resource // by type URL, and then by content
	size  int
}

func (d *decoder) decode(packed []*anypb.Any) []*resource.Resource {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.known == nil || d.size > decodedBytes {
		d.known, d.size = map[string]map[string]*resource.Resource{}, 0
	}
	resources := make([]*resource.Resource, len(packed))
	for i, one := range packed {
		ofType := d.known[one.GetTypeUrl()]
		if ofType == nil {
			ofType = map[string]*resource.Resource{}
			d.known[one.GetTypeUrl()] = ofType
		}
		if resources[i] = ofType[string(one.GetValue())]; resources[i] == nil {
			resources[i] = resource.Decode(one.GetTypeUrl(), one.GetValue())
			ofType[string(one.GetValue())] = resources[i]
			// Decoded, even the smallest takes about a kilobyte.
			d.size += len(one.GetValue()) + 1<<10
		}
	}
	return resources
}
