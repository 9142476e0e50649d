package rollout

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/cplab/cplab/internal/model/state"
)

// Move is one change to a gateway, made while something is in its way.
type Move struct {
	// Instance is the gateway's key in the state.
	Instance string
	// Commands are lab commands. They leave nothing held.
	Commands []string
	// Behind is what the gateway's field of that name should be afterwards.
	Behind string
}

// obstacle is the commands that come before a change, and those that come after.
type obstacle struct{ before, after []string }

func obstacles(client string) []obstacle {
	release := []string{"api release"}
	return []obstacle{
		{[]string{"api fail deployments --status 409 --times 2", "api fail gatewayinstances/status --status 409 --times 3"}, release},
		{[]string{"api hold deployments"}, release},
		{[]string{"api hold gatewayinstances/status"}, release},
		{[]string{"watch hold pods"}, []string{"watch cut pods", "watch release pods"}},
		{[]string{"watch hold gatewayinstances"}, []string{"watch expire gatewayinstances", "watch release gatewayinstances"}},
		{[]string{"controller pause"}, []string{"code restart", "controller resume"}},
		{[]string{fmt.Sprintf("xds hold %q responses", client)}, []string{fmt.Sprintf("xds release %q", client)}},
	}
}

// The changes. A storm makes each once, and there are as many as there are obstacles.
const (
	newMessage = iota
	twoMessages
	scale
	scaleAndMessage
	losePod
	recreate
	badPolicy
	changes
)

// Storm yields the moves of a seed: every change once, each behind another
// obstacle, on one of instances. Each move is planned from the current state, in
// which those gateways must be in sync and have Pods.
func Storm(seed uint64, instances []string, current func() *state.State) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		random := rand.New(rand.NewPCG(seed, seed))
		inTheWay := random.Perm(changes)
		for i, change := range random.Perm(changes) {
			s, name := current(), instances[random.IntN(len(instances))]
			g, patch := s.Gateways[name], "object patch gi/"+name
			// No message comes twice, so an endpoint's message tells its generation.
			message := fmt.Sprintf(" spec.message=storm-%d-%d", seed, i+1)
			replicas := fmt.Sprintf(" spec.replicas=%d", s.Instances[name].Replicas%3+1)
			commands := [changes][]string{
				newMessage:      {patch + message},
				twoMessages:     {patch + message + "-draft", patch + message},
				scale:           {patch + replicas},
				scaleAndMessage: {patch + replicas + message},
				losePod:         {"object delete pod/" + g.Pods[random.IntN(len(g.Pods))]},
				recreate:        {"object delete gi/" + name, "object create gi/" + name + replicas + message},
				badPolicy:       {patch + " metadata.annotations.lb-policy=MAGLEV"},
			}[change]
			o := obstacles(g.Client)[inTheWay[i]]
			move := Move{Instance: name, Commands: slices.Concat(o.before, commands, o.after)}
			if change == badPolicy {
				move.Behind = state.BehindRejected
				if !yield(move) {
					return
				}
				move = Move{Instance: name, Commands: []string{patch + " metadata.annotations.lb-policy=null"}}
			}
			if !yield(move) {
				return
			}
		}
	}
}
