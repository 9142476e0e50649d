package gate

import (
	"context"
	"maps"
	"slices"
	"sync"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// This file is for a control plane outside the lab, which may be down, and gives no dumps.

// followUpstream keeps g.link up to date until the connection is closed.
func (g *Gate) followUpstream(upstream *grpc.ClientConn) {
	for link := upstream.GetState(); link != connectivity.Shutdown; link = upstream.GetState() {
		g.store.Update(func() { g.link = link })
		upstream.Connect()
		upstream.WaitForStateChange(context.Background(), link)
	}
}

func (g *Gate) unreachable() bool {
	return g.sight == WireOnly && g.link == connectivity.TransientFailure
}

// AskAfresh asks the control plane what it would send now to each connected client, on new streams
// that claim the same nodes and have nothing. Those are on no timeline, and ACK nothing.
func (g *Gate) AskAfresh(ctx context.Context) {
	var asking sync.WaitGroup
	g.store.Update(func() {
		if g.sight != WireOnly {
			return
		}
		for _, s := range g.streams[:min(len(g.streams), state.SampleSize)] {
			var requests []proto.Message
			asked := map[string]*response{}
			for _, typ := range slices.Sorted(maps.Keys(s.types)) {
				sub := s.types[typ]
				if sub.fresh = (state.Afresh{}); resource.TypeURL(typ) != "" && (sub.wildcard || len(sub.names) > 0) {
					requests, asked[typ] = append(requests, s.firstRequest(typ)), sub.last
				}
			}
			asking.Go(func() { g.askAfresh(ctx, s, requests, asked) })
		}
	})
	asking.Wait()
}

func (s *stream) firstRequest(typ string) proto.Message {
	sub := s.types[typ]
	names := sub.names
	if sub.implicit && len(names) > 0 {
		names = append([]string{"*"}, names...)
	}
	if s.delta {
		return &discovery.DeltaDiscoveryRequest{Node: s.claim, TypeUrl: resource.TypeURL(typ), ResourceNamesSubscribe: names}
	}
	return &discovery.DiscoveryRequest{Node: s.claim, TypeUrl: resource.TypeURL(typ), ResourceNames: names}
}

// askAfresh leaves a type that is not answered in time as it is: not compared. asked is the last
// response of each type, since an answer says nothing of a client that has been sent another.
func (g *Gate) askAfresh(ctx context.Context, s *stream, requests []proto.Message, asked map[string]*response) {
	ctx, cancel := patience.WithLimit(ctx, answerGrace, nil)
	defer cancel()
	server, err := s.upstream.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, s.method)
	for _, request := range requests {
		if err == nil {
			err = server.SendMsg(request)
		}
	}
	for err == nil && len(asked) > 0 {
		var r *response
		if r, err = s.readResponse(server, &g.decoder); err != nil {
			return
		}
		if last, wanted := asked[r.typ]; wanted {
			delete(asked, r.typ)
			g.store.Update(func() {
				if sub := s.types[r.typ]; sub.last == last {
					sub.fresh = state.Afresh{Answered: true, Version: r.version, Differs: sample(s.differences(r))}
				}
			})
		}
	}
}

// differences lists where what the client has taken in is not a fresh response's content.
func (s *stream) differences(fresh *response) (names []string) {
	holds := maps.Clone(s.types[fresh.typ].holds)
	for _, r := range fresh.resources {
		held := holds[r.Name]
		delete(holds, r.Name)
		// Another server may marshal the same content differently each time.
		same := held != nil && (held.Digest == r.Digest || held.Message != nil && r.Message != nil && resource.Format(held.Message) == resource.Format(r.Message))
		if !same && !s.ignores(r) && s.types[fresh.typ].wants(r.Name) {
			names = append(names, r.Name)
		}
	}
	if resource.FullState(fresh.typ) && !s.delta {
		names = slices.AppendSeq(names, maps.Keys(holds))
	}
	slices.Sort(names)
	return names
}
