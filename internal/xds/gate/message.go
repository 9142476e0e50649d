package gate

import (
	"fmt"
	"slices"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	rpcstatus "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// serviceTypes gives the type that requests need not name on a stream that is not ADS.
var serviceTypes = map[string]string{
	"Listeners": resource.LDS, "Routes": resource.RDS, "Clusters": resource.CDS, "Endpoints": resource.EDS,
	"Secrets": resource.SDS, "ScopedRoutes": "SRDS", "VirtualHosts": "VHDS", "Runtime": "RTDS", "ExtensionConfigs": "ECDS",
}

// message waits in a queue. pass records it when its turn comes.
type message struct {
	wire       proto.Message
	typ        string
	summary    i18n.Message
	subscribes bool // it is a request, and no reply
	pass       func(state.Emit)
}

// request is a request of either protocol.
type request struct {
	wire           proto.Message
	node           *core.Node
	typeURL, typ   string
	version, nonce string
	names          []string // under Delta, those that are added
	dropped        []string
	initial        map[string]string
	rejection      *rpcstatus.Status
}

// response is a response of either protocol.
type response struct {
	wire           proto.Message
	typ            string
	version, nonce string
	resources      []*resource.Resource // sorted by name
	removed        []string
	size           int
	fence          int // the number of the first fence to follow it
}

type receiver interface{ RecvMsg(any) error }

// typeName keeps the whole URL of a type that the cache does not know, since a
// v2 Cluster must not pass for a v3 one.
func typeName(typeURL string) string {
	if short := resource.ShortName(typeURL); resource.TypeURL(short) == typeURL {
		return short
	}
	return typeURL
}

func (s *stream) typeOf(typeURL string) string {
	if typeURL == "" {
		return s.defaultType
	}
	return typeName(typeURL)
}

func (s *stream) readRequest(from receiver) (*request, error) {
	if s.delta {
		m := &discovery.DeltaDiscoveryRequest{}
		err := from.RecvMsg(m)
		return &request{
			wire: m, node: m.GetNode(), typeURL: m.GetTypeUrl(), typ: s.typeOf(m.GetTypeUrl()), nonce: m.GetResponseNonce(), rejection: m.GetErrorDetail(),
			names: m.GetResourceNamesSubscribe(), dropped: m.GetResourceNamesUnsubscribe(), initial: m.GetInitialResourceVersions(),
		}, err
	}
	m := &discovery.DiscoveryRequest{}
	err := from.RecvMsg(m)
	return &request{
		wire: m, node: m.GetNode(), typeURL: m.GetTypeUrl(), typ: s.typeOf(m.GetTypeUrl()), nonce: m.GetResponseNonce(), rejection: m.GetErrorDetail(),
		names: m.GetResourceNames(), version: m.GetVersionInfo(),
	}, err
}

func (s *stream) readResponse(from receiver, with *decoder) (r *response, err error) {
	var packed []*anypb.Any
	if s.delta {
		m := &discovery.DeltaDiscoveryResponse{}
		err = from.RecvMsg(m)
		r = &response{wire: m, typ: s.typeOf(m.GetTypeUrl()), version: m.GetSystemVersionInfo(), nonce: m.GetNonce()}
		r.removed = slices.Sorted(slices.Values(m.GetRemovedResources()))
		for _, wrapped := range m.GetResources() {
			packed = append(packed, wrapped.GetResource())
		}
	} else {
		m := &discovery.DiscoveryResponse{}
		err = from.RecvMsg(m)
		r = &response{wire: m, typ: s.typeOf(m.GetTypeUrl()), version: m.GetVersionInfo(), nonce: m.GetNonce()}
		packed = m.GetResources()
	}
	r.resources = with.decode(packed)
	slices.SortFunc(r.resources, func(a, b *resource.Resource) int { return strings.Compare(a.Name, b.Name) })
	r.size = proto.Size(r.wire)
	return r, err
}

func (r *response) repeats(earlier *response) bool {
	return earlier != nil && r.version == earlier.version && slices.Equal(r.removed, earlier.removed) &&
		slices.EqualFunc(r.resources, earlier.resources, func(a, b *resource.Resource) bool { return a.Digest == b.Digest })
}

func nameList(names []string, none string) string {
	const shown = 4
	switch {
	case len(names) == 0:
		return none
	case len(names) > shown:
		return fmt.Sprintf("[%s +%d]", strings.Join(names[:shown], " "), len(names)-shown)
	}
	return "[" + strings.Join(names, " ") + "]"
}
