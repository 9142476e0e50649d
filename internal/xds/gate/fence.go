package gate

import (
	"fmt"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/cplab/cplab/internal/xds/resource"
)

// A client that warms may say nothing at all to a response, so silence does not show that it is
// done. The gate follows such a response with a fence: an empty runtime layer of its own, which is
// on no timeline and never reaches the control plane. A client handles responses in order, so its
// ACK of the fence comes after all that it had to say.
const (
	// Fence is the name of that layer, and of the node metadata by which a lab client asks for it.
	Fence     = "cplab.fence"
	FenceType = "RTDS"
)

type fences struct {
	wanted     bool // the client answers them
	due        bool
	sent, back int
}

func (f fences) pending() bool { return f.due || f.back < f.sent }

func (s *stream) isFence(r *request) bool { return s.fences.wanted && r.typ == FenceType }

func (s *stream) fenceNonce() string { return fmt.Sprintf("%d.%d", s.id, s.fences.sent) }

func (s *stream) askForFence() {
	if s.fences.wanted {
		s.fences.due = true
		s.nudge(Responses)
	}
}

// nextFence returns a fence to send, or nil. Only one is out at a time.
func (s *stream) nextFence() proto.Message {
	if !s.fences.due || s.fences.back < s.fences.sent {
		return nil
	}
	s.fences.due, s.fences.sent = false, s.fences.sent+1
	layer, _ := anypb.New(&runtimev3.Runtime{Name: Fence}) // this always marshals
	nonce, typeURL := s.fenceNonce(), resource.TypeURL(FenceType)
	if s.delta {
		return &discovery.DeltaDiscoveryResponse{TypeUrl: typeURL, Nonce: nonce, Resources: []*discovery.Resource{{Name: Fence, Version: nonce, Resource: layer}}}
	}
	return &discovery.DiscoveryResponse{TypeUrl: typeURL, Nonce: nonce, VersionInfo: nonce, Resources: []*anypb.Any{layer}}
}

// fenceBack takes in a request for the fence's type.
func (g *Gate) fenceBack(s *stream, r *request) {
	if r.nonce != s.fenceNonce() || s.fences.back == s.fences.sent {
		return
	}
	s.fences.back = s.fences.sent
	s.nudge(Responses)
	g.fenced[s.name]++
	if clusters := s.types[resource.CDS]; clusters != nil && len(clusters.unanswered) > 0 && clusters.last.fence <= s.fences.back {
		clusters.withhold(s)
	}
}

// SendFence makes the lab wait until a client has sent all that it has to say by now.
func (g *Gate) SendFence(name string) {
	g.store.Update(func() {
		for _, s := range g.streams {
			if s.name == name {
				s.askForFence()
			}
		}
	})
}

// Fences counts those that a client has answered. The caller holds the store's lock.
func (g *Gate) Fences(name string) int { return g.fenced[name] }
