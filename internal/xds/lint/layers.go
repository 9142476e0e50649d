package lint

import (
	"fmt"
	"slices"

	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

var severities = map[envoyfile.NoteKind]string{
	envoyfile.Invalid: state.SeverityError, envoyfile.Doubtful: state.SeverityWarning,
	envoyfile.Unlinked: state.SeverityUnchecked, envoyfile.Opaque: state.SeverityUnchecked,
}

// checkInput reports what the reader noted, and the names that NewSnapshot would lose.
func (l *Layer) checkInput(s *snapshot) {
	for _, file := range s.files {
		for _, note := range file.Notes {
			finding := state.Finding{Severity: severities[note.Kind], File: file.Name, Line: note.Line, Field: note.Path.String(), Message: note.Cause}
			if note.Entry != nil {
				finding.Resource = note.Entry.String()
			}
			l.add(finding)
		}
	}
	earlier := map[resource.Ref]*envoyfile.Entry{}
	for _, entry := range s.entries {
		switch first := earlier[entry.Ref()]; {
		case !holdable(entry):
			l.report(state.SeverityError, entry, nil, i18n.T("%s is not a type that a snapshot can hold", entry.TypeURL))
		case entry.Name == "" && entry.Broken:
		case entry.Name == "" && (first == nil || entry.Static):
			l.report(state.SeverityWarning, entry, nil, i18n.T("it has no name, and a snapshot keeps resources by name"))
		case first != nil:
			l.report(state.SeverityError, entry, nil, i18n.T("duplicate name; NewSnapshot silently drops the one at %s:%d", first.File, first.Line(nil)))
		}
		earlier[entry.Ref()] = entry
	}
}

func holdable(entry *envoyfile.Entry) bool {
	return cache.GetResponseType(entry.TypeURL) != types.UnknownType
}

func (l *Layer) validate(s *snapshot) {
	entries := slices.Clone(s.entries)
	for _, file := range s.files {
		entries = append(entries, file.Settings...)
	}
	for _, entry := range entries {
		if entry.Broken {
			continue // what it lacks would be reported again, as missing
		}
		for _, violation := range resource.Violations(entry.Message) {
			l.report(state.SeverityError, entry, violation.Path, violation.Reason)
		}
	}
}

// checkConsistent asks the library, and then finds the lines behind its answer:
// Consistent names no resource, and stops at the first type that is wrong.
func (l *Layer) checkConsistent(s *snapshot) {
	err := s.consistent()
	if err == nil {
		return
	}
	l.LibraryError = err.Error()
	followed, onlyForGRPC := map[resource.Ref]bool{}, map[resource.Ref]bool{}
	for _, m := range s.mentions {
		if m.seenByLibrary() {
			followed[m.Ref] = true
			l.checkPresent(s, m)
		} else if m.inAPIListener() {
			onlyForGRPC[m.Ref] = true
		}
	}
	for _, entry := range s.entries {
		switch ref := entry.Ref(); {
		case ref.Type != resource.EDS && ref.Type != resource.RDS, followed[ref], !s.counts(entry):
		case onlyForGRPC[ref]:
			l.report(state.SeverityWarning, entry, nil, i18n.T("Consistent fails on it only because the library ignores api_listener, which does refer to it; a gRPC client is served"))
		case entry.Dumped:
			// Envoy holds only what it asked for.
			l.report(state.SeverityUnchecked, entry, nil, i18n.T("what refers to it is not in this dump"))
		case ref.Type == resource.EDS:
			l.report(state.SeverityError, entry, nil, i18n.T("no EDS Cluster refers to it; remove it, or correct the name"))
		default:
			l.report(state.SeverityError, entry, nil, i18n.T("no Listener or scoped route refers to it; remove it, or correct the name"))
		}
	}
	if len(l.Findings) == 0 && !slices.ContainsFunc(s.mentions, s.servedApart) {
		// Only a reference with an empty name is left, and ValidateAll has its line.
		l.Status = Failed
	}
}

func (s *snapshot) consistent() error {
	resources := map[string][]types.Resource{}
	for _, entry := range s.entries {
		if holdable(entry) {
			resources[entry.TypeURL] = append(resources[entry.TypeURL], entry.Message)
		}
	}
	built, err := cache.NewSnapshot("lint", resources)
	if err != nil {
		return fmt.Errorf("NewSnapshot: %w", err)
	}
	return built.Consistent()
}

// checkReferences follows the names that Consistent does not.
func (l *Layer) checkReferences(s *snapshot) {
	for _, m := range s.mentions {
		if !m.seenByLibrary() {
			l.checkPresent(s, m)
		}
	}
	dumpedAlone := func(e *envoyfile.Entry) bool {
		return e.Dumped && (e.Type() == resource.EDS || e.Type() == resource.SDS)
	}
	if len(s.entries) > 0 && !slices.ContainsFunc(s.entries, func(e *envoyfile.Entry) bool { return !dumpedAlone(e) }) {
		l.skip(i18n.T("this dump has none of the sections that refer to others"))
	}
}

func (s *snapshot) servedApart(m mention) bool {
	return s.kept[m.Ref] == nil && s.served != nil && s.served(m.Ref)
}

func (l *Layer) checkPresent(s *snapshot, m mention) {
	switch kind := envoyfile.Kind(resource.TypeURL(m.Type)); {
	case s.kept[m.Ref] != nil, s.servedApart(m):
	case m.entry.Warming && m.Type != resource.CDS && !m.elsewhere():
		l.report(state.SeverityWarning, m.entry, m.Path, i18n.T("it is warming for %s %q, which has not arrived", kind, m.Name))
	case m.elsewhere():
		l.report(state.SeverityUnchecked, m.entry, m.Path, i18n.T("%s %q comes from outside these files", kind, m.Name))
	default:
		l.report(state.SeverityError, m.entry, m.Path, i18n.T("%s %q is missing; add it, or correct the name", kind, m.Name))
	}
}
