package why

import (
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// These findings are of what a client does with an update. They need only the wire.

func (c typeCase) warmingUp() []state.Warming {
	return slices.DeleteFunc(slices.Clone(c.stream.Warming), func(w state.Warming) bool { return w.Type != c.typ })
}

// warming finds a Cluster or a Listener that waits for something that is not on its way.
func (c typeCase) warming() Finding {
	warmingUp := c.warmingUp()
	if len(warmingUp) == 0 || c.sub.Rejecting {
		return Finding{}
	}
	w := warmingUp[0]
	awaited := w.Awaits[0]
	finding := Finding{
		ID: "warming", Cause: i18n.T("warming: %s %s waits for %s %s", w.Type, w.Name, awaited.Type, awaited.Name),
		Evidence: i18n.T("it uses that only once a response with %s %s has come after it, or its initial_fetch_timeout has ended.", awaited.Type, awaited.Name),
		Repair:   i18n.T("publish the same content again, with a new %s version. To keep it from overtaking, use ads=true and WithOrderedADS.", awaited.Type),
	}
	if w.Replaces {
		finding.Evidence += " " + i18n.T("The old one serves meanwhile.")
	}
	if c.sub.Withheld {
		finding.Evidence += " " + i18n.T("It keeps back its ACK, so it is sent no more Clusters.")
	}
	if c.stream.Delta || c.stream.Types[awaited.Type].Cache == "linear" {
		finding.Repair = i18n.T("change something in %s %s too, since what has not changed is not sent again.", awaited.Type, awaited.Name)
	}
	return finding
}

// waitingFor adds, to what is wrong with one type, what is warming for want of it.
func waitingFor(stream state.Stream, typ string) string {
	for _, w := range stream.Warming {
		if w.Awaits[0].Type == typ {
			return " " + i18n.T("Until then, %s %s is warming.", w.Type, w.Name)
		}
	}
	return ""
}

// leftBehind finds a rollback that has not undone a rejected update.
func (c typeCase) leftBehind() Finding {
	if len(c.sub.Applied) == 0 || !c.sub.Stale || !c.sub.Parked || c.stream.Delta || c.sub.Claimed != c.cached.Version {
		return Finding{}
	}
	return Finding{
		ID: "partly-applied", Cause: i18n.T("stale: it still has what a rejected update did to %s %s", c.typ, few(c.sub.Applied)),
		Evidence: i18n.T("it NACKed version %q, and applied the valid part. It still reports version %q, so the cache takes it to be up to date.", c.sub.Sent, c.sub.Claimed),
		Repair:   i18n.T("publish the same content under a new version."),
	}
}

// skipped finds a Listener that Envoy ignores, unless it is there for a gRPC client.
func (c typeCase) skipped() Finding {
	names := slices.DeleteFunc(slices.Clone(c.sub.Skipped), func(name string) bool {
		return len(c.sub.Holds) > 0 && slices.ContainsFunc(c.s.Streams, func(other state.Stream) bool {
			return other.Key == c.stream.Key && slices.Contains(other.Types["LDS"].Names, name)
		})
	})
	if len(names) == 0 {
		return Finding{}
	}
	return Finding{
		ID: "ignored-listener", Cause: i18n.T("up to date, and broken: it ignores the Listener %s", few(names)),
		Evidence: i18n.T("that has an api_listener, which is for a gRPC client. Envoy ACKs such a Listener, and listens nowhere for it."),
		Repair:   i18n.T("give Envoy a Listener with an address and filter_chains in place of the api_listener, under a new version."),
	}
}

// withAdmin sets what a real Envoy says of itself beside the findings from its wire.
func withAdmin(e state.Envoy, findings []Finding) []Finding {
	warmingUp := slices.Concat(e.Warming["CDS"], e.Warming["LDS"])
	words := i18n.T("Envoy's admin API lists %d active Clusters and %d active Listeners.", len(e.Active["CDS"]), len(e.Active["LDS"]))
	if len(warmingUp) > 0 {
		words += " " + i18n.T("Warming: %s.", few(warmingUp))
	}
	if len(e.Rejected) > 0 {
		words += " " + i18n.T("Rejected: %s.", few(slices.Sorted(maps.Keys(e.Rejected))))
	}
	if len(warmingUp) > 0 && !findings[0].isCause() {
		return []Finding{{
			ID: "warming", Cause: i18n.T("warming: %s, for something that is not on the xDS wire", few(warmingUp)), Evidence: words,
			Repair: i18n.T("look for a health check or another config source that has not answered, in: curl http://%s/init_dump", e.Admin),
		}}
	}
	findings[0].Evidence += " " + words
	return findings
}

func ended(name string, e state.Envoy) Finding {
	finding := Finding{
		ID: "envoy-ended", Cause: i18n.T("Envoy has ended: %s", e.Exit), Evidence: i18n.T("the lab did not stop it."),
		Repair: i18n.T("client stop %s, and start it again.", name),
	}
	if len(e.Log) > 0 {
		finding.Evidence += " " + i18n.T("It last logged: %s", e.Log[len(e.Log)-1])
	}
	return finding
}
