package why

import (
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
)

func objectSubjects(s *state.State) []subject {
	var found []subject
	for _, name := range slices.Sorted(maps.Keys(s.Instances)) {
		found = append(found, subject{
			names:   []string{"gatewayinstance/" + name, "gi/" + name},
			explain: func() []Finding { return explainInstance(s, s.Instances[name]) },
		})
	}
	return found
}

func explainInstance(s *state.State, instance state.Instance) []Finding {
	evidence := i18n.T("generation %d is wanted, status claims %d, and the Deployment matches %d.", instance.Generation, instance.Claimed, instance.Applied.Generation)
	switch {
	case instance.Claimed > instance.Applied.Generation:
		return []Finding{{
			ID: "status-ahead", Cause: i18n.T("status claims a generation that was not applied"), Evidence: evidence,
			Repair: i18n.T("make the controller report only the generation that it applied."),
		}}
	case instance.ObservedGeneration < instance.Generation:
		return []Finding{{ID: "status-behind", Cause: i18n.T("status is behind the spec"), Evidence: evidence, Repair: restartWork(s)}}
	}
	return nil
}

// restartWork says what keeps the controller from its next round.
func restartWork(s *state.State) string {
	switch {
	case !s.Queue.Started:
		return i18n.T("no controller is running; first run: controller start")
	case len(s.API.Held) > 0:
		return i18n.T("a request is held; run: api release")
	case s.Queue.Paused:
		return i18n.T("the controller is paused; run: controller resume")
	case len(s.Queue.Retries) > 0:
		return i18n.T("mend what makes the round fail: %s", s.Queue.Retries[0].Error)
	}
	return i18n.T("the queue is empty, so the last round returned nil without finishing its work; mend the controller.")
}
