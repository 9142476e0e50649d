package why

import (
	"slices"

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

// notJudged takes the place of "in sync", which needs the cache to compare with.
func notJudged() Finding {
	return Finding{
		ID: NotJudged, Cause: i18n.T("not judged: nothing is wrong on the wire"),
		Evidence: i18n.T("it has accepted all that it was sent. The lab cannot see whether the server holds something newer."),
		Repair:   i18n.T("to find out, start another client with the same node id, and compare what the two hold."),
	}
}
