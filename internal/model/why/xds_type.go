package why

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// typeCase is one type on one stream. Its methods follow a request through the
// library: into the server, to a watch, out as a response, and back as a reply.
type typeCase struct {
	s      *state.State
	stream state.Stream
	typ    string
	sub    state.Subscription
	cached state.SnapshotType
}

func (c typeCase) explain() Finding {
	if c.s.ControlPlane.WireOnly() {
		return first(c.warming, c.reply, c.afresh, c.silence, c.skipped)
	}
	return first(c.request, c.watch, c.warming, c.reply, c.leftBehind, c.content, c.absence, c.skipped)
}

// request finds what is wrong with what the client asks.
func (c typeCase) request() Finding {
	switch {
	case !slices.Contains(state.TypeOrder, c.typ):
		return Finding{
			ID: "unknown-type", Cause: i18n.T("waiting for a type that no snapshot can hold"),
			Evidence: i18n.T("it asks for %q. The cache knows only the v3 xDS types.", c.typ),
			Repair:   i18n.T("correct the client's type_url."),
		}
	case !c.stream.Delta && c.sub.Cache != "linear" && slices.Contains(c.sub.Names, "*"):
		return Finding{
			ID: "explicit-wildcard", Cause: i18n.T("waiting: it asks for %s by the name \"*\"", c.typ),
			Evidence: i18n.T("on a state-of-the-world stream, this SnapshotCache answers with just the resources named, and none is named \"*\"."),
			Repair:   i18n.T("ask with an empty list of names, on a new stream."),
		}
	case c.sub.Ignored && c.sub.Watch == "answered":
		return Finding{
			ID: "stale-nonce", Cause: i18n.T("waiting: the server ignored its last %s request", c.typ),
			Evidence: i18n.T("the request did not echo the nonce of the last response, so no watch is open."),
			Repair:   i18n.T("make the client copy each response's nonce into response_nonce."),
		}
	}
	return Finding{}
}

// watch finds why the cache has nothing to answer with, or no watch to answer.
func (c typeCase) watch() Finding {
	_, published := c.s.Snapshots[c.stream.Key]
	switch {
	case c.sub.Watch == "orphaned":
		return Finding{
			ID: "orphaned-watch", Cause: i18n.T("waiting: ClearSnapshot made the cache forget its watches"),
			Evidence: i18n.T("its stream is open, but no watch is left under the key %q, so no SetSnapshot will reach it.", c.stream.Key),
			Repair:   i18n.T("publish a snapshot, and reconnect the client. To empty a key that is in use, set an empty snapshot."),
		}
	case c.sub.Watch == "discarded":
		evidence := i18n.T("it asks for %s, and the snapshot also had others. With ads=true the cache then logs a warning and drops the watch.", few(c.sub.Names))
		if extra := slices.DeleteFunc(slices.Sorted(maps.Keys(c.cached.Resources)), func(name string) bool { return slices.Contains(c.sub.Names, name) }); len(extra) > 0 {
			evidence += " " + i18n.T("Not asked for: %s.", few(extra))
		}
		return Finding{
			ID: "ads-superset", Cause: i18n.T("waiting: the cache discarded its %s watch", c.typ), Evidence: evidence,
			Repair: i18n.T("publish only what it asks for, or use ads=false; then reconnect it, since it has no watch to wake."),
		}
	case !published && c.sub.Cache != "linear":
		return noSnapshot(c.s, c.stream)
	}
	return Finding{}
}

// reply finds what is wrong with how the client answers.
func (c typeCase) reply() Finding {
	switch {
	case c.sub.Rejecting:
		finding := Finding{
			ID: "rejected", Cause: i18n.T("rejecting %s version %q", c.typ, c.sub.Sent), Evidence: strings.TrimSuffix(c.sub.Error, ".") + ".",
			Repair: i18n.T("correct the resource, and publish it under a new version."),
		}
		if len(c.sub.Applied) > 0 {
			finding.Evidence += " " + i18n.T("It has applied the rest, which changed %s. Going back to version %q would not undo that.", few(c.sub.Applied), c.sub.Acked)
		}
		if c.sub.Looping {
			finding.ID, finding.Cause = "nack-loop", i18n.T("rejecting %s version %q, which the cache sends again after every NACK", c.typ, c.sub.Sent)
		}
		return finding
	case c.sub.Looping && c.sub.Claimed != c.sub.Sent:
		return Finding{
			ID: "ack-loop", Cause: i18n.T("it is sent the same %s again and again", c.typ),
			Evidence: i18n.T("it replies to version %q with version_info %q and no error_detail, so the cache takes it to be behind.", c.sub.Sent, c.sub.Claimed),
			Repair:   i18n.T("make the client copy the version that it accepts into version_info."),
		}
	case c.sub.Unanswered:
		return Finding{
			ID: "no-reply", Cause: i18n.T("it has not replied to %s version %q", c.typ, c.sub.Sent),
			Evidence: i18n.T("a watch is answered once. Until the client ACKs or NACKs, it has none, and is sent nothing more."),
			Repair:   i18n.T("make the client reply to the last response, or reconnect it."),
		}
	}
	return Finding{}
}

// content finds why a parked watch is not answered, though the content differs.
func (c typeCase) content() Finding {
	republish := i18n.T("publish the same content under a new version.")
	edited := slices.IndexFunc(c.s.Mutations, func(m state.Mutation) bool {
		return c.sub.Cache != "linear" && m.Key == c.stream.Key && m.Type == c.typ && m.Version == c.cached.Version
	})
	switch name := c.outdatedDigest(); {
	case !c.sub.Stale:
		return Finding{}
	case name != "":
		return Finding{
			ID: "stale-digest", Cause: i18n.T("stale: %s %s was edited after its digest was cached", c.typ, name),
			Evidence: i18n.T("Delta compares digests, which a snapshot computes once. This one no longer matches the content."),
			Repair:   i18n.T("never edit what has been published: clone it, and set a new snapshot."),
		}
	case edited >= 0:
		return Finding{
			ID: "mutated", Cause: i18n.T("stale: %s %s was edited after it was published", c.typ, c.s.Mutations[edited].Name),
			Evidence: i18n.T("its content is not what SetSnapshot was given at version %q. An edit wakes no watch.", c.cached.Version),
			Repair:   i18n.T("never edit what has been published: clone it, and set a new snapshot."),
		}
	case c.sub.Parked && (c.stream.Delta || c.sub.Claimed != c.cached.Version) && c.sub.Cache != "linear":
		return Finding{
			ID: "interrupted", Cause: i18n.T("stale: SetSnapshot stored %s version %q, but did not get as far as its watch", c.typ, c.cached.Version),
			Evidence: i18n.T("the watch is still parked, though it is due an answer. SetSnapshot stops notifying when its context ends."),
			Repair:   i18n.T("call SetSnapshot again, with a context that has not ended."),
		}
	case c.sub.Parked && c.cached.Version == "":
		return Finding{
			ID: "empty-version", Cause: i18n.T("waiting: the snapshot's %s version is empty", c.typ),
			Evidence: i18n.T("a client that has nothing sends the empty version too, so the cache takes it to be up to date."), Repair: republish,
		}
	case c.sub.Parked:
		return Finding{
			ID: "same-version", Cause: i18n.T("stale: its %s content changed, but the version did not", c.typ),
			Evidence: i18n.T("it has accepted version %q, and the cache holds other content under the same version. The cache compares only versions.", c.cached.Version),
			Repair:   republish,
		}
	}
	return Finding{
		ID: "in-flight", Cause: i18n.T("its %s update is on its way", c.typ),
		Evidence: i18n.T("the cache holds version %q; %q was last sent, and %q last accepted.", c.cached.Version, c.sub.Sent, c.sub.Acked),
		Repair:   i18n.T("none is needed; ask again."),
	}
}

func (c typeCase) outdatedDigest() string {
	for _, name := range slices.Sorted(maps.Keys(c.cached.Resources)) {
		if r := c.cached.Resources[name]; c.stream.Delta && r.DeltaDigest != "" && r.DeltaDigest != r.Digest {
			return name
		}
	}
	return ""
}

// absence finds what the client wants and the cache does not have.
func (c typeCase) absence() Finding {
	repair := i18n.T("add the resource or correct the name, and publish under a new version.")
	missingFrom := func(resources map[string]state.Resource) bool {
		return slices.ContainsFunc(c.sub.Missing, func(name string) bool { _, has := resources[name]; return has })
	}
	waiting := i18n.T("waiting for %s %s", c.typ, few(c.sub.Missing))
	inSnapshot := c.s.Snapshots[c.stream.Key].Types[c.typ]
	switch {
	case missingFrom(c.sub.Holds):
		return Finding{
			ID: "removed-resource", Cause: i18n.T("stale: it still uses %s %s, which the cache no longer has", c.typ, few(c.sub.Missing)),
			Evidence: i18n.T("on a state-of-the-world stream, leaving a resource out deletes it only if it is a Listener or a Cluster."),
			Repair:   i18n.T("remove whatever refers to it, or publish it again."),
		}
	case c.sub.Cache == "linear" && missingFrom(inSnapshot.Resources), c.sub.Cache != "linear" && missingFrom(c.s.Linear[c.typ].Resources):
		return Finding{
			ID: "wrong-cache", Cause: waiting,
			Evidence: i18n.T("its request went to the %s cache, and the resource is in the other one.", c.sub.Cache),
			Repair:   i18n.T("put the resource in the cache that answers, or change what the MuxCache chooses."),
		}
	case len(c.sub.Missing) > 0 && c.sub.Cache == "linear":
		return Finding{ID: "missing-linear", Cause: waiting, Evidence: i18n.T("it asks for that by name, and the LinearCache has no such resource."), Repair: "xds update FILE"}
	case len(c.sub.Missing) > 0:
		return Finding{
			ID: "missing-resource", Cause: waiting, Repair: repair,
			Evidence: i18n.T("it asks for that by name, and the snapshot under %q has no such resource.", c.stream.Key),
		}
	case c.sub.Wildcard && c.sub.Parked && c.sub.Responses == 0 && c.cached.Version == "":
		return Finding{
			ID: "missing-type", Cause: i18n.T("waiting for its first %s response", c.typ),
			Evidence: i18n.T("the snapshot under %q leaves that type out, so its version is empty, like the client's.", c.stream.Key),
			Repair:   i18n.T("publish that type too, or give it a version with --type-version %s=VERSION.", c.typ),
		}
	}
	return Finding{}
}
