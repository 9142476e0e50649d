// Package why answers "why is nothing happening?". It reasons from the state and
// from what the libraries do, and knows nothing of the lesson.
package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// Finding is one thing that is wrong with a subject, or that nothing is.
type Finding struct {
	Subject string
	// ID names the cause for tests, in every language. It is InSync if there is none.
	ID       string
	Cause    string
	Evidence string
	Repair   string
}

// The IDs of the findings that name no cause.
const (
	InSync    = "in-sync"    // nothing is wrong
	NotJudged = "not-judged" // the state lacks what it would take to say so
)

// subject is something that can be asked about, by any of its names.
type subject struct {
	names   []string
	explain func() []Finding
}

func subjects(s *state.State) []subject {
	return slices.Concat(streamSubjects(s), objectSubjects(s), storeSubjects(s))
}

// Subjects lists the names that Explain takes.
func Subjects(s *state.State) []string {
	var names []string
	for _, subject := range subjects(s) {
		names = append(names, subject.names...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Answer is the output of the why command, in a running lab and in a replay.
func Answer(s *state.State, names ...string) (string, error) {
	findings, err := Explain(s, names...)
	if err != nil {
		return "", err
	}
	return Format(findings), nil
}

// Explain says what is wrong with the named subjects, or with any if none is named.
func Explain(s *state.State, names ...string) ([]Finding, error) {
	var findings []Finding
	if s.Code.Crash != "" {
		findings = append(findings, Finding{
			Subject: "code", ID: "crashed", Cause: i18n.T("the code under study is not running"),
			Evidence: s.Code.Crash, Repair: "code restart",
		})
	}
	for _, subject := range subjects(s) {
		asked := slices.ContainsFunc(names, func(name string) bool { return slices.Contains(subject.names, name) })
		if !asked && len(names) > 0 {
			continue
		}
		found := subject.explain()
		if asked && len(found) == 0 {
			found = []Finding{{ID: InSync, Cause: i18n.T("in sync")}}
		}
		for _, finding := range found {
			finding.Subject = subject.names[0]
			findings = append(findings, finding)
		}
	}
	if len(findings) == 0 && len(names) > 0 {
		return nil, fault.Unknown(i18n.T("node, object or key"), names[0], Subjects(s))
	}
	return findings, nil
}

// Format writes findings for a person.
func Format(findings []Finding) string {
	const shown = 20
	if len(findings) == 0 {
		return i18n.T("Everything is in sync.") + "\n"
	}
	var text strings.Builder
	for _, finding := range findings[:min(len(findings), shown)] {
		fmt.Fprintf(&text, "%s: %s\n", finding.Subject, finding.Cause)
		if finding.ID != InSync {
			fmt.Fprintf(&text, "  %s\n  %s\n", i18n.T("Evidence: %s", finding.Evidence), i18n.T("Repair: %s", finding.Repair))
		}
	}
	if len(findings) > shown {
		fmt.Fprintln(&text, i18n.T("and %d more", len(findings)-shown))
	}
	return text.String()
}
