package xds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/model/state"
)

const keptRequests = 10

// replies is what one client's requests have led to.
type replies struct {
	latest []state.Request
	total  int
	// counts is by reply, of the requests made since the publish numbered since.
	counts map[string]int
	since  int64
}

func (p *Part) recordRequest(name string, request state.Request) {
	p.store.Record(func(emit state.Emit) {
		request.Seq = emit(state.Event{
			Source: state.SourceRPC, Kind: "request", Actor: name, Subject: request.Reply, Failed: request.Error != "",
			Summary: fmt.Sprintf("RPC %s => %s", request.Path, cmp.Or(request.Error, request.Reply)),
		}, nil)
		r := p.requests[name]
		if last := p.Gate.LastPublish(name); r.counts == nil || r.since != last {
			r.counts, r.since = map[string]int{}, last
		}
		r.latest = append(r.latest[max(0, len(r.latest)+1-keptRequests):], request)
		r.counts[request.Reply]++
		r.total++
		p.requests[name] = r
	})
}

func (p *Part) fillReplies(s *state.State) {
	s.Requests, s.Replies = map[string][]state.Request{}, map[string]string{}
	s.RequestCounts, s.ReplyCounts = map[string]int{}, map[string]map[string]int{}
	for name, r := range p.requests {
		last := p.Gate.LastPublish(name)
		requests := slices.Clone(r.latest)
		for i := range requests {
			requests[i].Old = requests[i].Seq < last
		}
		s.Requests[name], s.Replies[name] = requests, requests[len(requests)-1].Reply
		if s.RequestCounts[name], s.ReplyCounts[name] = r.total, (map[string]int{}); r.since == last {
			s.ReplyCounts[name] = maps.Clone(r.counts)
		}
	}
}
