package why

import (
	"strings"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
)

func streamSubjects(s *state.State) []subject {
	var found []subject
	for _, stream := range s.Streams {
		found = append(found, subject{names: []string{stream.Name, stream.Node}, explain: func() []Finding { return explainStream(s, stream) }})
	}
	return found
}

func explainStream(s *state.State, stream state.Stream) []Finding {
	snapshot, published := s.Snapshots[stream.Key]
	if !published {
		return []Finding{{
			ID: "no-snapshot", Cause: i18n.T("waiting: the cache has no snapshot for it"),
			Evidence: i18n.T("NodeHash turns node %q into the key %q, and nothing is set under that key.", stream.Node, stream.Key),
			Repair:   i18n.T("publish a snapshot under the key %q.", stream.Key),
		}}
	}
	var findings []Finding
	for _, typ := range state.TypeOrder {
		switch sub, version := stream.Types[typ], snapshot.Types[typ].Version; {
		case sub.Error != "":
			findings = append(findings, Finding{
				ID: "rejected", Cause: i18n.T("rejecting %s version %q", typ, sub.Sent), Evidence: sub.Error,
				Repair: i18n.T("correct the resource, and publish it under a new version."),
			})
		case sub.Stale && sub.Acked == version:
			findings = append(findings, Finding{
				ID: "same-version", Cause: i18n.T("stale: its %s content changed, but the version did not", typ),
				Evidence: i18n.T("it has accepted version %q, and the cache holds other content under the same version. The cache compares only versions.", version),
				Repair:   i18n.T("publish the same content under a new version."),
			})
		case sub.Stale:
			findings = append(findings, Finding{
				ID: "not-accepted", Cause: i18n.T("stale: it has not accepted the current %s", typ),
				Evidence: i18n.T("the cache holds version %q; %q was last sent, and %q last accepted.", version, sub.Sent, sub.Acked),
				Repair:   i18n.T("make the client reply to the last response, or reconnect it."),
			})
		case len(sub.Missing) > 0:
			findings = append(findings, Finding{
				ID: "missing-resource", Cause: i18n.T("waiting for %s %s", typ, strings.Join(sub.Missing, ", ")),
				Evidence: i18n.T("it asks for that by name, and the snapshot under %q has no such resource.", stream.Key),
				Repair:   i18n.T("add the resource or correct the name, and publish under a new version."),
			})
		}
	}
	return findings
}
