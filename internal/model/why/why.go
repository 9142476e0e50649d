// Package why answers "why is nothing happening?". It reasons from the state and
// from what the libraries do, and knows nothing of the lesson.
//
// A subject has one of three answers: its causes, "in sync" or "not judged". In sync is
// a claim that a rule makes, naming what it compared. Where no rule speaks, the subject
// is not judged.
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
	// ID names the cause for tests, in every language, or is InSync or NotJudged.
	ID    string
	Cause string
	// Evidence is, for InSync, what was compared.
	Evidence string
	Repair   string

	yields bool // it is NotJudged only if nothing else about the subject was compared
	echo   bool // it repeats a cause that belongs to another subject
}

// The IDs of the findings that name no cause.
const (
	InSync    = "in-sync"    // what was compared agrees
	NotJudged = "not-judged" // the state lacks what it would take to say so
)

func (f Finding) isCause() bool { return f.ID != InSync && f.ID != NotJudged }

// inSync takes a sentence that says what was compared.
func inSync(compared string) Finding {
	return Finding{ID: InSync, Cause: i18n.T("in sync"), Evidence: compared}
}

// unjudged takes a sentence that says what the lab lacks.
func unjudged(lacking string) Finding {
	return Finding{ID: NotJudged, Cause: i18n.T("not judged"), Evidence: lacking}
}

// subject is something that can be asked about, by any of its names. Subjects that
// have the same first name are sides of one thing, and get one answer.
type subject struct {
	names []string
	// spelt, unless it is nil, accepts further names, which are too many to list.
	spelt   func(name string) bool
	explain func() []Finding
}

func (s subject) answersTo(name string) bool {
	return slices.Contains(s.names, name) || s.spelt != nil && s.spelt(name)
}

func subjects(s *state.State) []subject {
	return forGateways(s, slices.Concat(streamSubjects(s), clusterSubjects(s)))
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
	if len(names) == 0 {
		return survey(slices.Concat(explainCode(s), judge(subjects(s)))), nil
	}
	findings, err := Explain(s, names...)
	return Format(findings), err
}

// Explain answers for the named subjects. If none is named, it returns every cause in the lab.
func Explain(s *state.State, names ...string) ([]Finding, error) {
	all, code := subjects(s), explainCode(s)
	if len(names) == 0 {
		return slices.DeleteFunc(append(code, judge(all)...), func(f Finding) bool { return !f.isCause() || f.echo }), nil
	}
	asked := map[string]bool{}
	for _, subject := range all {
		if slices.ContainsFunc(names, subject.answersTo) {
			asked[subject.names[0]] = true
		}
	}
	if len(asked) == 0 {
		code = append(code, beyondSample(s, names[0])...)
	}
	if len(asked) == 0 && len(code) == 0 {
		return nil, fault.Unknown(i18n.T("node, object or key"), names[0], Subjects(s))
	}
	return append(code, judge(slices.DeleteFunc(all, func(subject subject) bool { return !asked[subject.names[0]] }))...), nil
}

// explainCode is part of every answer, since nothing moves while the program is dead.
func explainCode(s *state.State) []Finding {
	if s.Code.Crash == "" {
		return nil
	}
	return []Finding{{
		Subject: "code", ID: "crashed", Cause: i18n.T("the code under study is not running"),
		Evidence: s.Code.Crash, Repair: "code restart",
	}}
}

// judge gives each subject its answer.
func judge(subjects []subject) (answers []Finding) {
	var order []string
	found := map[string][]Finding{}
	for _, subject := range subjects {
		name := subject.names[0]
		if _, met := found[name]; !met {
			order = append(order, name)
		}
		earlier := found[name]
		found[name] = append(earlier, slices.DeleteFunc(subject.explain(), func(finding Finding) bool {
			return finding.isCause() && slices.ContainsFunc(earlier, func(other Finding) bool { return other.ID == finding.ID && other.Cause == finding.Cause })
		})...)
	}
	for _, name := range order {
		for _, finding := range conclude(found[name]) {
			finding.Subject = name
			answers = append(answers, finding)
		}
	}
	return answers
}

// conclude keeps the causes, or else what could not be judged, or else all that was compared.
func conclude(findings []Finding) []Finding {
	var causes, doubts []Finding
	var compared []string
	for _, finding := range findings {
		switch finding.ID {
		case InSync:
			compared = append(compared, finding.Evidence)
		case NotJudged:
			doubts = append(doubts, finding)
		default:
			causes = append(causes, finding)
		}
	}
	switch {
	case len(causes) > 0:
		return causes
	case len(doubts) > 0 && len(compared) == 0, slices.ContainsFunc(doubts, func(doubt Finding) bool { return !doubt.yields }):
		return doubts
	case len(compared) > 0:
		return []Finding{inSync(strings.Join(compared, " "))}
	}
	return []Finding{unjudged(i18n.T("no cause was found, and the lab has nothing to compare it with."))}
}

// survey writes the causes in a whole lab, and then only names the other subjects.
func survey(answers []Finding) string {
	var causes []Finding
	others := map[string][]string{}
	for _, answer := range answers {
		if !answer.isCause() {
			others[answer.ID] = append(others[answer.ID], answer.Subject)
		} else if !answer.echo {
			causes = append(causes, answer)
		}
	}
	if len(answers) == 0 {
		return i18n.T("Not judged: the lab has no client and no object.") + "\n"
	}
	text := Format(causes)
	if names := others[InSync]; len(names) > 0 {
		text += i18n.T("In sync: %s", few(names)) + "\n"
	}
	if names := others[NotJudged]; len(names) > 0 {
		text += i18n.T("Not judged: %s", few(slices.Compact(names))) + "\n"
	}
	if len(others) > 0 {
		text += i18n.T("why NAME says what was compared.") + "\n"
	}
	return text
}

// Format writes findings for a person.
func Format(findings []Finding) string {
	const shown = 20
	var text strings.Builder
	for _, finding := range findings[:min(len(findings), shown)] {
		fmt.Fprintf(&text, "%s: %s\n", finding.Subject, finding.Cause)
		if finding.ID == InSync {
			fmt.Fprintf(&text, "  %s\n", i18n.T("Compared: %s", finding.Evidence))
		} else {
			fmt.Fprintf(&text, "  %s\n", i18n.T("Evidence: %s", finding.Evidence))
		}
		if finding.Repair != "" {
			fmt.Fprintf(&text, "  %s\n", i18n.T("Repair: %s", strings.ReplaceAll(finding.Repair, "\n", "\n  ")))
		}
	}
	if len(findings) > shown {
		fmt.Fprintln(&text, i18n.T("and %d more", len(findings)-shown))
	}
	return text.String()
}
