package gate

import (
	"cmp"
	"hash/maphash"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// describer summarises resources for one state, with endpoints named after the lab's backends.
type describer struct {
	backends map[string]string // names by address
	seed     maphash.Seed
	// shared lets the many clients that hold the same resources share one summary.
	shared map[uint64]map[string]state.Resource
}

func newDescriber(backends map[string]string) describer {
	d := describer{backends: map[string]string{}, seed: maphash.MakeSeed(), shared: map[uint64]map[string]state.Resource{}}
	for name, address := range backends {
		d.backends[address] = name
	}
	return d
}

// held is resources, for a caller that does not modify the result.
func (d describer) held(resources byName) map[string]state.Resource {
	var identity uint64
	for _, r := range resources {
		identity += maphash.Comparable(d.seed, r)
	}
	if d.shared[identity] == nil {
		d.shared[identity] = d.resources(resources)
	}
	return d.shared[identity]
}

func (d describer) resources(resources map[string]*resource.Resource) map[string]state.Resource {
	described := map[string]state.Resource{}
	names := slices.Sorted(maps.Keys(resources))
	for _, name := range names[:min(len(names), state.SampleSize)] {
		r := resources[name]
		var targets []string
		for _, ref := range r.Refs {
			targets = append(targets, ref.Name)
		}
		for _, address := range r.Addresses() {
			if backend, ok := d.backends[address]; ok {
				address = backend
			}
			targets = append(targets, address)
		}
		one := state.Resource{Digest: r.Digest, Targets: targets, Routes: describeRoutes(r)}
		switch m := r.Message.(type) {
		case *clusterv3.Cluster:
			one.Policy = m.GetLbPolicy().String()
		case *listenerv3.Listener:
			if socket := m.GetAddress().GetSocketAddress(); socket != nil {
				one.Address = net.JoinHostPort(state.Clip(socket.GetAddress()), strconv.Itoa(int(socket.GetPortValue())))
			}
		}
		described[name] = one
	}
	return described
}

// describeRoutes lists the routes of a RouteConfiguration, or those inside an api_listener.
func describeRoutes(r *resource.Resource) (routes []state.Route) {
	configuration, _ := r.Message.(*routev3.RouteConfiguration)
	if listener, ok := r.Message.(*listenerv3.Listener); ok {
		configuration = resource.APIListener(listener).GetRouteConfig()
	}
	for _, host := range configuration.GetVirtualHosts() {
		for _, route := range host.GetRoutes() {
			if len(routes) == state.SampleSize {
				return routes
			}
			match, weights := route.GetMatch(), map[string]int{}
			if name := route.GetRoute().GetCluster(); name != "" {
				weights[name] = 1
			}
			for _, weighted := range route.GetRoute().GetWeightedClusters().GetClusters() {
				weights[weighted.GetName()] += int(weighted.GetWeight().GetValue())
			}
			routes = append(routes, state.Route{
				Domains: sample(host.GetDomains()), Weights: weights, Fraction: match.GetRuntimeFraction() != nil,
				Match: cmp.Or(match.GetPrefix(), match.GetPath(), match.GetPathSeparatedPrefix(), match.GetSafeRegex().GetRegex()),
			})
		}
	}
	return routes
}

func (d describer) types(s snapshot) map[string]state.SnapshotType {
	types := map[string]state.SnapshotType{}
	for typ, version := range s.versions {
		var digests strings.Builder
		for _, name := range slices.Sorted(maps.Keys(s.resources[typ])) {
			digests.WriteString(s.resources[typ][name].Digest)
		}
		resources := d.resources(s.resources[typ])
		for name, r := range resources {
			r.DeltaDigest = s.deltaDigests[resource.Ref{Type: typ, Name: name}]
			resources[name] = r
		}
		types[typ] = state.SnapshotType{
			Version: version, Count: len(s.resources[typ]),
			Resources: resources, Digest: resource.Digest([]byte(digests.String())),
		}
	}
	return types
}
