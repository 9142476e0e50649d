package recording

import (
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/verdict"
)

// slide is what the room saw of a page: not the speaker's notes, nor the paths of their
// files. Format 1 has only the fields from Lesson to Caption, and no ID.
type slide struct {
	Lesson   string   `json:"lesson,omitempty"`
	View     string   `json:"view,omitempty"`
	Views    []string `json:"views,omitempty"`
	Headline string   `json:"headline,omitempty"`
	Result   string   `json:"result,omitempty"`
	Caption  string   `json:"caption,omitempty"`

	ID string `json:"id,omitempty"`
	// Kind is one of kinds.
	Kind     string   `json:"kind,omitempty"`
	Title    string   `json:"title,omitempty"`
	Body     string   `json:"body,omitempty"`
	Lead     string   `json:"lead,omitempty"`
	Commands []string `json:"commands,omitempty"`
	Ask      string   `json:"ask,omitempty"`
	Choices  []string `json:"choices,omitempty"`
	// Chosen counts from 1, so that 0 is no choice.
	Chosen   int             `json:"chosen,omitempty"`
	Right    bool            `json:"right,omitempty"`
	Unjudged bool            `json:"unjudged,omitempty"`
	Checks   []verdict.Check `json:"checks,omitempty"`
	Hints    []string        `json:"hints,omitempty"`
	Goal     *goal           `json:"goal,omitempty"`
}

// goal is page.Goal, under names that stay.
type goal struct {
	Text    string   `json:"text"`
	Body    string   `json:"body,omitempty"`
	Hint    string   `json:"hint,omitempty"`
	Route   []string `json:"route,omitempty"`
	Reached bool     `json:"reached,omitempty"`
}

// kinds gives each kind of page a name that stays when the kinds are renumbered. A goal
// plays as a picture, since nothing can be tried in a replay.
var kinds = map[page.Kind]string{
	page.Read: "read", page.Predict: "predict", page.See: "see", page.Task: "task",
	page.Verdict: "verdict", page.Question: "question", page.End: "end",
}

func slideOf(p page.Page) slide {
	s := slide{
		Lesson: p.Lesson, View: p.View, Views: p.Views, Headline: p.Headline, Result: p.Result, Caption: p.Caption,
		ID: p.ID, Kind: kinds[p.Kind], Title: p.Title, Body: p.Body, Lead: p.Lead, Commands: p.Commands, Ask: p.Ask,
		Choices: p.Choices, Chosen: p.Chosen + 1, Right: p.Right, Unjudged: p.Unjudged, Hints: p.Hints, Goal: (*goal)(p.Goal),
	}
	for _, check := range p.Checks {
		s.Checks = append(s.Checks, verdict.Check{Name: check.Name, Status: check.Status, Message: check.Message})
	}
	return s
}

// page is the inverse of slideOf. A slide of no known kind is a picture.
func (s slide) page() page.Page {
	p := page.Page{
		Lesson: textfile.Printable(s.Lesson), View: s.View, Views: s.Views, Headline: s.Headline, Result: s.Result, Caption: s.Caption,
		ID: s.ID, Kind: page.See, Title: s.Title, Body: s.Body, Lead: s.Lead, Commands: s.Commands, Ask: s.Ask,
		Choices: s.Choices, Chosen: s.Chosen - 1, Right: s.Right, Unjudged: s.Unjudged, Hints: s.Hints, Checks: s.Checks,
		Goal: (*page.Goal)(s.Goal),
	}
	for kind, name := range kinds {
		if name == s.Kind {
			p.Kind = kind
		}
	}
	if p.Chosen < 0 || p.Chosen >= len(p.Choices) {
		if p.Chosen = -1; len(p.Choices) > 0 || p.Kind == page.Question {
			p.Result = ""
		}
	}
	return p
}
