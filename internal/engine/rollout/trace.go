package rollout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/gatewayhost"
	"github.com/cplab/cplab/lab/wire"
)

// Tracer turns the timeline into the hops of one change. It must see every
// state, since the timeline folds what repeats. The store's lock guards it.
type Tracer struct {
	// Activity counts the moves between the worker and the xDS server, and Sets
	// those that were a new version.
	Activity, Sets int
	// Versions is Sets by key.
	Versions map[string]int

	clientOf  func(node string) string
	instance  string
	hops      []state.Hop
	seen      int64           // the number of the latest event
	round     *state.Hop      // a round that has had no effect yet
	delivered string          // the spec that the watch last brought
	condition state.Condition // Programmed, as last seen
	refused   map[string]bool // the type and version of each NACK, which is then repeated
}

// NewTracer returns a tracer that has seen nothing. clientOf names a node's client.
func NewTracer(clientOf func(node string) string) *Tracer {
	return &Tracer{Versions: map[string]int{}, clientOf: clientOf, refused: map[string]bool{}}
}

// Trace returns the instance that is being followed, and its hops so far.
func (t *Tracer) Trace() state.Trace {
	return state.Trace{Instance: t.instance, Hops: slices.Clone(t.hops)}
}

// Observe takes in the next state, of which it reads the events and the cluster.
func (t *Tracer) Observe(s *state.State) {
	before := t.seen
	for _, event := range s.Events {
		if event.LastSeq > before {
			t.seen = max(t.seen, event.LastSeq)
			t.take(s, event)
		}
	}
	// The event of a status write does not say what its conditions were.
	if now := s.Instances[t.instance].Conditions[gatewayhost.ConditionProgrammed]; now != t.condition {
		if t.condition = now; now.Status != "" {
			t.roundActs()
			t.add(state.HopStatus, fmt.Sprintf("%s=%s gen %d", gatewayhost.ConditionProgrammed, now.Status, now.ObservedGeneration), false)
		}
	}
}

func (t *Tracer) take(s *state.State, e state.Event) {
	key := fullKey(t.instance)
	ours := e.Actor != "" && e.Actor == t.clientOf(key)
	switch e.Source {
	case state.SourceAPI:
		t.takeAPI(s, e)
	case state.SourceQueue:
		if e.Kind == wire.NoteRound && e.Subject == key {
			t.round = &state.Hop{Kind: state.HopRound, Time: time.Now(), Items: []string{t.instance}}
		}
	case wire.SourceGateway:
		t.Activity++
		if e.Kind != wire.NoteSetting {
			return
		}
		t.Sets++
		t.Versions[e.Subject]++
		if e.Subject == key {
			t.roundActs()
			t.add(state.HopSnapshot, e.Gist, false)
		}
	case state.SourceXDS:
		kind, isHop := map[string]string{"response": state.HopResponse, "ack": state.HopACK, "nack": state.HopNACK}[e.Kind]
		if sent := e.Type + " " + e.Version; ours && isHop && !t.refused[sent] {
			t.refused[sent] = e.Failed
			t.add(kind, e.Type, e.Failed)
		}
	case state.SourceRPC:
		if ours {
			t.add(state.HopRequest, e.Subject, e.Failed)
		}
	}
}

func (t *Tracer) takeAPI(s *state.State, e state.Event) {
	writes := slices.Contains([]string{"create", "update", "patch", "delete"}, e.Kind)
	ownPod := e.Type == "pods" && strings.TrimRight(e.Subject, "0123456789") == t.instance+"-"
	sign := map[string]string{"create": "+", "delete": "-", "ADDED": "+", "DELETED": "-"}[e.Kind]
	switch {
	case e.Actor == apigate.User || e.Actor == apigate.Kubectl:
		if writes && !e.Failed && (ownPod || e.Type == api.Resource.Resource) {
			t.begin(s, e)
		}
	case ownPod && sign != "" && e.Actor == Actor:
		t.add(state.HopPods, sign+e.Subject, e.Failed)
	case ownPod && sign != "":
		t.add(state.HopIndex, sign+e.Subject, e.Failed)
	case e.Subject != t.instance:
	case e.Kind == "held":
		t.roundActs()
	case e.Type == api.Resource.Resource && (sign != "" || e.Kind == "MODIFIED" && e.Gist != t.delivered):
		t.delivered = e.Gist
		t.add(state.HopWatch, e.Gist, false)
	case writes && e.Failed:
		t.roundActs()
		t.add(WriteHop(e.Type), strconv.Itoa(e.Status), true)
	case writes && e.Type == "deployments":
		t.roundActs()
		t.add(state.HopDeployment, e.Gist, false)
	}
}

// WriteHop is the kind of hop that the worker's write of a resource makes.
func WriteHop(resource string) string {
	if resource == "deployments" {
		return state.HopDeployment
	}
	return state.HopStatus
}

func (t *Tracer) begin(s *state.State, write state.Event) {
	item := write.Gist
	if write.Type == api.Resource.Resource {
		t.instance, t.delivered = write.Subject, ""
	}
	if write.Kind == "delete" || write.Type == "pods" {
		item = write.Kind + " " + write.Subject
	}
	t.hops, t.round, t.refused = nil, nil, map[string]bool{}
	t.condition = s.Instances[t.instance].Conditions[gatewayhost.ConditionProgrammed]
	t.add(state.HopWrite, item, false)
}

// roundActs shows the current round. Those that change nothing are left out.
func (t *Tracer) roundActs() {
	if t.round == nil {
		return
	}
	i := len(t.hops)
	for i > 0 && t.hops[i-1].Time.After(t.round.Time) {
		i--
	}
	t.hops, t.round = slices.Insert(t.hops, i, *t.round), nil
}

func (t *Tracer) add(kind, item string, failed bool) {
	if last := len(t.hops) - 1; last >= 0 && t.hops[last].Kind == kind && t.hops[last].Failed == failed {
		if items := t.hops[last].Items; !slices.Contains(items, item) {
			t.hops[last].Items = append(slices.Clip(items), item)
		}
		return
	}
	t.hops = append(t.hops[max(0, len(t.hops)+1-state.SampleSize):], state.Hop{Kind: kind, Time: time.Now(), Items: []string{item}, Failed: failed})
}

// Next returns the kind of hop that waits at a gate. Of several it picks the one
// that began first, so that a change is followed to its end.
func Next(s *state.State) string {
	holding := func(direction string) bool {
		return slices.ContainsFunc(s.Streams, func(stream state.Stream) bool { return stream.Holding == direction && len(stream.Held) > 0 })
	}
	switch {
	case len(s.API.Held) > 0:
		return WriteHop(s.API.Held[0].Resource)
	case holding("requests"):
		return state.HopACK
	case holding("responses"):
		return state.HopResponse
	case s.Informers[api.Resource.Resource].Watch.Behind > 0:
		return state.HopWatch
	case s.Informers["pods"].Watch.Behind > 0:
		return state.HopIndex
	case s.Queue.Paused && s.Queue.Depth > 0:
		return state.HopRound
	}
	return ""
}
