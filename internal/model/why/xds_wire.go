package why

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// These findings are for a control plane of which only the wire is seen.

// silence finds what the client has asked for and not been sent.
func (c typeCase) silence() Finding {
	lacking := slices.DeleteFunc(slices.Clone(c.sub.Names), func(name string) bool {
		_, held := c.sub.Holds[name]
		return held || name == "*" || len(c.sub.Holds) == state.SampleSize
	})
	finding := Finding{
		ID: "unanswered", Evidence: i18n.T("its request has passed the gate, and no response has brought that."),
		Repair: i18n.T("check that the server has it for the node %q.", c.stream.Node),
	}
	switch {
	case len(lacking) > 0:
		finding.Cause = i18n.T("waiting for %s %s", c.typ, few(lacking))
	case c.sub.Responses == 0 && c.sub.Claimed == "" && len(c.sub.Holds) == 0:
		finding.Cause = i18n.T("waiting for its first %s response", c.typ)
	default:
		return Finding{}
	}
	return finding
}

// afresh finds content that the server gives to a new stream, and has not sent on this one.
func (c typeCase) afresh() Finding {
	fresh := c.sub.Afresh
	switch {
	case len(fresh.Differs) == 0:
		return Finding{}
	case fresh.Version == c.sub.Acked && !c.stream.Delta:
		return Finding{
			ID: "same-version", Cause: i18n.T("stale: its %s content changed, but the version did not", c.typ),
			Evidence: i18n.T("asked afresh as the same node, the server sends other content for %s, under the version %q that this client has.", few(fresh.Differs), fresh.Version),
			Repair:   i18n.T("publish the same content under a new version."),
		}
	}
	return Finding{
		ID: "not-sent", Cause: i18n.T("stale: the server has other %s content, and has not sent it", c.typ),
		Evidence: i18n.T("asked afresh as the same node, it sends other content for %s, at version %q. This client has %q.", few(fresh.Differs), fresh.Version, c.sub.Acked),
		Repair:   i18n.T("look in the server's log for a watch that it dropped. To catch up now: client reconnect %s", c.stream.Name),
	}
}

// comparedAfresh takes the place of a comparison with the cache.
func comparedAfresh(stream state.Stream, types []string) Finding {
	unanswered := slices.DeleteFunc(slices.Clone(types), func(typ string) bool {
		sub := stream.Types[typ]
		return sub.Afresh.Answered || !sub.Wildcard && len(sub.Names) == 0
	})
	if len(unanswered) > 0 {
		return unjudged(i18n.T("nothing is wrong on the wire, but the server has not answered a fresh request for %s to compare with.", few(unanswered)))
	}
	return inSync(i18n.T("the content of its %s with what the server sends a new stream of the same node.", strings.Join(types, ", ")))
}

func unreachable(s *state.State) Finding {
	return Finding{
		ID: "unreachable", Cause: i18n.T("waiting: the control plane does not answer"),
		Evidence: i18n.T("the gate cannot open a plaintext HTTP/2 connection to %s.", s.ControlPlane.Upstream),
		Repair:   i18n.T("start the server there, without TLS. The gate keeps trying."),
	}
}
