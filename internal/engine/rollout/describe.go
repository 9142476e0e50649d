package rollout

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/gatewayhost"
)

// Describe compares each stage of an instance with its spec. s has every other
// part's share of the state, and the caller holds the store's lock.
func (n *Node) Describe(s *state.State, name string) state.Gateway {
	instance, key := s.Instances[name], fullKey(name)
	stream, connected := s.Clients[key]
	endpoints, programmed := s.Snapshots[key].Types["EDS"], instance.Conditions[gatewayhost.ConditionProgrammed]
	g := state.Gateway{
		Key: key, Policy: s.Objects["gatewayinstance/"+name].Annotations[gatewayhost.PolicyAnnotation], Programmed: programmed,
		Version: endpoints.Version, Published: Targets(endpoints.Resources),
		Client: stream.Name, Accepted: Targets(stream.Types["EDS"].Confirmed),
		Claimed: programmed.Status == string(metav1.ConditionTrue) && programmed.ObservedGeneration == instance.Generation,
	}
	for podKey, p := range n.running {
		if p.instance == key {
			g.Pods = append(g.Pods, state.ShortKey(podKey))
		}
	}
	slices.Sort(g.Pods)
	for _, accepted := range g.Accepted {
		if message, known := n.messages[accepted]; known && !slices.Contains(g.Serving, message) {
			g.Serving = append(g.Serving, message)
		}
	}
	slices.Sort(g.Serving)
	for _, typ := range slices.Backward(state.TypeOrder) {
		if stream.Types[typ].Rejecting {
			g.Rejection = typ + ": " + stream.Types[typ].Error
		}
	}

	switch {
	case !instance.Applied.Owned || instance.Applied.Generation != instance.Generation:
		g.Behind = state.BehindDeployment
	case endpoints.Count == 0 || !slices.Equal(g.Published, g.Pods):
		g.Behind = state.BehindSnapshot
	case g.Rejection != "":
		g.Behind = state.BehindRejected
	case !connected || stream.Stale || !slices.Equal(g.Accepted, g.Pods):
		g.Behind = state.BehindClient
	case !g.Claimed:
		g.Behind = state.BehindStatus
	}
	g.FalseClaim = g.Claimed && g.Behind != ""
	return g
}

// Targets lists, sorted, where some ClusterLoadAssignments lead.
func Targets(assignments map[string]state.Resource) []string {
	var targets []string
	for _, assignment := range assignments {
		targets = append(targets, assignment.Targets...)
	}
	slices.Sort(targets)
	return targets
}
