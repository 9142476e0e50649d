package xdshost

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/types/known/anypb"
)

// Response is a response on its way to a client. Whatever is set in the cache
// from now on reaches that client after it.
type Response struct {
	// Key is what NodeHash makes of the client's node.
	Key     string
	TypeURL resource.Type
	// Changed lists, by name, the resources in it that are new to this stream,
	// or differ from what the stream was last sent.
	Changed []types.Resource
}

// outbox is what one stream has been sent. Only that stream's callbacks use it, and they never overlap.
type outbox struct {
	digests map[resource.Type]map[string][sha256.Size]byte
	// owesEndpoints is whether changed Clusters have been sent since the last endpoints.
	owesEndpoints bool
}

func (t *tracker) sendingWhole(id int64, response *discovery.DiscoveryResponse) {
	t.sending(streamID{id, false}, response.GetTypeUrl(), response.GetResources(), nil)
}

func (t *tracker) sendingDelta(id int64, response *discovery.DeltaDiscoveryResponse) {
	var packed []*anypb.Any
	for _, r := range response.GetResources() {
		packed = append(packed, r.GetResource())
	}
	t.sending(streamID{id, true}, response.GetTypeUrl(), packed, response.GetRemovedResources())
}

// sending runs before a response is counted, so that the lab cannot take a
// stream for drained while the hook is still to run.
func (t *tracker) sending(id streamID, typeURL resource.Type, packed []*anypb.Any, removed []string) {
	if hooks := t.plane.hooks; hooks.OnSend == nil && !hooks.ResendEndpoints {
		return
	}
	t.mu.Lock()
	s := t.streams[id]
	key := s.key
	t.mu.Unlock()
	changed := s.outbox.record(typeURL, packed, removed, id.delta)
	t.plane.sent(Response{Key: key, TypeURL: typeURL, Changed: changed})
}

// record returns the resources that differ from those sent before.
func (o *outbox) record(typeURL resource.Type, packed []*anypb.Any, removed []string, delta bool) []types.Resource {
	if o.digests == nil {
		o.digests = map[resource.Type]map[string][sha256.Size]byte{}
	}
	before, now := o.digests[typeURL], map[string][sha256.Size]byte{}
	if delta {
		maps.Copy(now, before)
	}
	for _, name := range removed {
		delete(now, name)
	}
	changed := map[string]types.Resource{}
	for _, p := range packed {
		r, err := p.UnmarshalNew()
		if err != nil {
			continue // the exercise has published what is no resource, and the client will say so
		}
		name := cache.GetResourceName(r)
		if now[name] = sha256.Sum256(p.GetValue()); now[name] != before[name] {
			changed[name] = r
		}
	}
	o.digests[typeURL] = now
	o.owesEndpoints = typeURL != resource.EndpointType && (o.owesEndpoints || typeURL == resource.ClusterType && len(changed) > 0)

	var sorted []types.Resource
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		sorted = append(sorted, changed[name])
	}
	return sorted
}

// resendEndpoints makes the cache answer a request for endpoints that a warming
// Cluster waits for, by hiding the version that the client already has.
func (t *tracker) resendEndpoints(s *stream, r request) {
	whole, ok := r.(*discovery.DiscoveryRequest)
	if ok && t.plane.hooks.ResendEndpoints && s.outbox.owesEndpoints && whole.GetTypeUrl() == resource.EndpointType {
		whole.VersionInfo = ""
	}
}

func (p *controlPlane) sent(response Response) {
	if p.hooks.OnSend == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	held, _ := p.snapshots.GetSnapshot(response.Key) // nil if the response is another cache's
	before := versionsOf(held)
	if err := p.hooks.OnSend(context.Background(), p.snapshots, response); err != nil {
		p.warn("OnSend: " + err.Error())
	}
	if !maps.Equal(before, versionsOf(held)) {
		p.warn("OnSend: changed a version inside a snapshot that the cache already had")
	}
	p.snapshots.takeCalls()
}

// versionsOf lists the version of each type, under the name "", and of each resource.
func versionsOf(snapshot cache.ResourceSnapshot) map[[2]string]string {
	if snapshot == nil {
		return nil
	}
	versions := map[[2]string]string{}
	for responseType := range types.UnknownType {
		typeURL, _ := cache.GetResponseTypeURL(responseType) // every type below UnknownType has one
		versions[[2]string{typeURL, ""}] = snapshot.GetVersion(typeURL)
		for name, version := range snapshot.GetVersionMap(typeURL) {
			versions[[2]string{typeURL, name}] = version
		}
	}
	return versions
}
