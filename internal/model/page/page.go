// Package page is what a lesson shows at one moment, and what can be done there.
// The TUI and the plain mode draw it; package tutor produces it.
package page

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/model/verdict"
)

// Kind is what a page is for.
type Kind int

// The kinds of page.
const (
	Read     Kind = iota // text, and perhaps the commands that come next
	Predict              // a guess at what those commands will do
	See                  // the picture after they have run
	Task                 // the exercise's text
	Verdict              // the exercise's result, and the picture of the learner's own code
	Question             // a graded question
	End                  // the recap, or what remains to be done
	Try                  // a goal, which the learner reaches by typing commands
	Menu                 // what a free lab has, and its goals as choices
)

// Page is one screen of a lesson. Its texts are Markdown, in the learner's language.
type Page struct {
	// ID differs between any two pages of the course.
	ID     string
	Kind   Kind
	Lesson string
	// Free marks the pages of a free lab, which has no lesson.
	Free bool
	// SkipTo is set in an extra lesson, to the one that the core path goes on with.
	SkipTo string
	// Step counts from 1 up to Steps, questions included. It is 0 outside them.
	Step, Steps int

	Title    string
	Body     string
	Commands []string
	// Lead is the text of the step that a prediction asks about.
	Lead string
	// Prelude marks a text whose commands run as soon as the learner goes on.
	Prelude bool
	// Files lists the files to edit, as paths from the learner's folder.
	Files []string
	// Scratch lists the files that an instructor may edit, and Notes is for them alone.
	Scratch []string
	Notes   string

	// Goal is that of a Try page.
	Goal *Goal

	// Ask is the prediction or the question, and Chosen its choice so far, or -1.
	Ask     string
	Choices []string
	Chosen  int
	// Result follows a choice or a check. Right is whether it is good news.
	Result string
	Right  bool
	// Unjudged marks an answer that is only recorded, to be marked later.
	Unjudged bool

	// View names the picture. Headline and Caption go above and below it.
	View     string
	Headline string
	Caption  string
	Checks   []verdict.Check
	// Views names other pictures that go with the page.
	Views []string

	Hints []string
	// Busy says what the learner is waiting for, or is "".
	Busy string
	// Notice is a passing remark, or an error that is not the learner's.
	Notice string
	// Finished is set after the last page of the last lesson.
	Finished bool
}

// ShowsPicture reports whether the page is about its picture, not its text.
func (p Page) ShowsPicture() bool { return p.Kind == See || p.Kind == Verdict || p.Kind == Try }

// Words is all that the page says.
func (p Page) Words() string {
	words := slices.Concat([]string{p.Title, p.Lead, p.Body, p.Ask, p.Result, p.Headline, p.Caption}, p.Choices, p.Hints)
	if p.Goal != nil {
		words = append(words, p.Goal.Text, p.Goal.Body, p.Goal.Hint)
	}
	if problem, found := verdict.FirstProblem(p.Checks); found {
		words = append(words, problem.Message)
	}
	return strings.Join(words, "\n")
}

// Goal is something for the learner to bring about in the lab.
type Goal struct {
	Text, Body string
	// Hint and Route, which is one way to reach it, are empty until they are asked for.
	Hint    string
	Route   []string
	Reached bool
}

// Open reports whether the learner has still to find a way.
func (g *Goal) Open() bool { return g != nil && !g.Reached && g.Route == nil }

// Entry is one line of the lesson list.
type Entry struct {
	ID, Title string
	// Chapter is the title of its chapter.
	Chapter string
	// Status is "new", "started", "recorded" or "passed".
	Status  string
	Minutes int
	// Extra marks a lesson off the core path.
	Extra bool
	// Homework is whether it is set for its Marks.
	Homework bool
	Marks    float64
	// Answered counts the questions whose first answer is known.
	Answered, RightFirstTime int
}

// Tutor leads a learner through lessons. Its actions return at once, and take
// effect in order; Page announces each result.
type Tutor interface {
	// Page returns the page, and a channel that is closed when it is outdated.
	Page() (Page, <-chan struct{})
	// Lessons lists the course, with the learner's progress.
	Lessons() []Entry
	// Improvised reports whether the lab has been changed since the page's own run.
	Improvised() bool

	// Next goes on. At a goal that is not reached, it first shows a route.
	Next()
	Back()
	// Restart goes to the first page.
	Restart()
	// Return undoes whatever was improvised, or runs the check again.
	Return()
	// Choose answers a prediction or a question.
	Choose(choice int)
	Hint()
	Open(lesson string)
}
