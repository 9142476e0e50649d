package tutor

import (
	"context"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
)

// openLesson is the learner's place in one lesson.
type openLesson struct {
	*script.Script
	story *script.Story
	pages []pageRef
	at    int
	// spare is the chapters whose kind cluster is offered for deletion, before any page.
	spare []string
	// skipTo is the lesson to which an extra one can be skipped.
	skipTo string

	reached  *state.State   // the lab as the page's own run left it; nil while it runs
	guesses  map[string]int // by step
	attempt  *attempt       // nil unless the page is a goal
	checks   []verdict.Check
	checked  string // the digest of the files that were last checked or restored
	hints    []string
	notice   string
	finished bool
}

// pageRef is one page of a lesson.
type pageRef struct {
	kind page.Kind
	// index is that of the step, or of the question. It is -1 for a chapter's opening.
	index int
	// fixed marks the pages of a demo that show the reference.
	fixed bool
}

func (t *Tutor) pagesOf(lesson *course.Lesson) []pageRef {
	var pages []pageRef
	if lesson == lesson.Chapter.Lessons[0] {
		pages = append(pages, pageRef{kind: page.Read, index: -1})
	}
	for i, step := range lesson.Steps {
		if step.Exercise {
			// A class need not see the same empty program fail each stage.
			if pages = append(pages, pageRef{kind: page.Task, index: i}); t.Demo == nil || step.ID == lesson.Stages()[0].ID || len(lesson.Reference) == 0 {
				pages = append(pages, pageRef{kind: page.Verdict, index: i})
			}
			if t.Demo != nil && len(lesson.Reference) > 0 {
				pages = append(pages, pageRef{kind: page.Read, index: i, fixed: true}, pageRef{kind: page.Verdict, index: i, fixed: true})
			}
			continue
		}
		pages = append(pages, pageRef{kind: page.Read, index: i})
		if t.Labs.Skips(&step) {
			continue
		}
		if step.Predict != nil {
			pages = append(pages, pageRef{kind: page.Predict, index: i})
		}
		if step.Goal != nil {
			pages = append(pages, pageRef{kind: page.Try, index: i})
		}
		if len(step.Run) > 0 {
			pages = append(pages, pageRef{kind: page.See, index: i})
		}
	}
	for i := range lesson.Questions {
		pages = append(pages, pageRef{kind: page.Question, index: i})
	}
	return append(pages, pageRef{kind: page.End})
}

func (s *openLesson) current() pageRef { return s.pages[s.at] }

func (s *openLesson) find(kind page.Kind) int {
	return slices.IndexFunc(s.pages, func(candidate pageRef) bool { return candidate.kind == kind })
}

// stage is the lesson as far as the stage of a project that the learner has come to.
func (s *openLesson) stage() *script.Script {
	switch here := s.current(); {
	case !s.Project || here.kind == page.Question || here.kind == page.End:
		return s.Script
	case here.index >= 0 && s.Steps[here.index].Exercise:
		return s.Through(s.Steps[here.index].ID)
	}
	return s.Through(s.Stages()[0].ID)
}

// verdictPage is where a save is judged.
func (s *openLesson) verdictPage() int {
	own := slices.Index(s.pages, pageRef{kind: page.Verdict, index: len(s.stage().Steps) - 1})
	return max(own, s.find(page.Verdict))
}

func (t *Tutor) open(ctx context.Context, id string) error {
	lesson, err := t.Course.Lesson(id)
	if err != nil {
		return err
	}
	compiled, err := script.Compile(lesson)
	if err != nil {
		return err
	}
	progress, err := t.Workspace.Progress()
	if err != nil {
		return err
	}
	if t.Demo == nil && (t.lesson == nil || t.lesson.Chapter != lesson.Chapter) {
		t.workers.Go(func() { t.Labs.Warm(ctx, lesson) })
	}
	var spare []string
	if t.lesson == nil || t.lesson.Chapter != lesson.Chapter {
		spare = t.spareClusters(ctx, lesson.Chapter)
	}
	t.lesson.endGoal()
	t.Session.Clear()
	t.lesson = &openLesson{Script: compiled, story: t.Labs.Story(t.Session, compiled), pages: t.pagesOf(lesson), spare: spare, guesses: map[string]int{}}
	if t.Demo == nil && lesson.Extra() {
		if next, _ := t.nextLesson(); next != nil && next != lesson {
			t.lesson.skipTo = next.ID
		}
	}
	step := slices.IndexFunc(lesson.Steps, func(s course.Step) bool { return s.ID == progress[id].Step })
	if t.Demo != nil {
		step, t.Demo.Step = t.Demo.Step, -1
	} else if step == 0 {
		step = -1 // so that a chapter's opening is not skipped
	}
	resume := slices.IndexFunc(t.lesson.pages, func(s pageRef) bool { return s.index == step })
	return t.returnTo(ctx, max(resume, 0))
}

// returnTo is goTo, and in a demo also undoes every edit.
func (t *Tutor) returnTo(ctx context.Context, at int) error {
	if t.Demo != nil {
		if err := t.restoreScratch(); err != nil {
			return err
		}
	}
	return t.goTo(ctx, at, false)
}

// goTo shows a page, and brings the lab to the state that goes with it.
func (t *Tutor) goTo(ctx context.Context, at int, backwards bool) (err error) {
	s := t.lesson
	s.endGoal()
	before := len(s.stage().Steps)
	if s.at, s.reached = at, nil; len(s.stage().Steps) != before {
		s.hints = nil
	}
	defer func() {
		actions := t.Session.Actions()
		t.update(func() { t.settled = actions })
	}()

	if len(s.spare) > 0 {
		return nil
	}
	if here := s.current(); here.fixed && here.kind == page.Read {
		return nil
	}
	switch here := s.current(); here.kind {
	case page.Question:
		return nil
	case page.End:
		// A lesson that is opened again is one to go through again.
		return t.rememberStep("")
	case page.Try:
		return t.beginGoal(ctx, here.index)
	case page.Verdict:
		return t.check(ctx)
	case page.Task:
		// The learner's own lab is of more use here than the story's.
		if id := s.Steps[here.index].ID; id != s.Stages()[0].ID {
			return t.rememberStep(id)
		} else if backwards {
			return nil
		}
		fallthrough
	default:
		played := max(here.index, 0)
		if err := t.rememberStep(s.Steps[played].ID); err != nil {
			return err
		}
		if here.kind == page.See {
			played++
		}
		t.show(i18n.T("running the lab"))
		outcome, err := s.story.Play(ctx, played)
		s.reached = outcome.State
		return err
	}
}

func (t *Tutor) rememberStep(id string) error {
	if id == "" && !t.passed() {
		return nil
	}
	return t.Workspace.UpdateProgress(t.lesson.Lesson, func(p *workspace.Progress) { p.Step = id })
}

func (t *Tutor) passed() bool {
	statuses, _ := t.Workspace.Statuses([]*course.Lesson{t.lesson.Lesson})
	return statuses[t.lesson.ID].Finished()
}

func (t *Tutor) next(ctx context.Context) error {
	s := t.lesson
	if len(s.spare) > 0 {
		return t.answerOffer(ctx, keepCluster)
	}
	if s.attempt.showMe() {
		return nil
	}
	if t.Demo != nil {
		return t.nextInDemo(ctx)
	}
	if s.current().kind != page.End {
		return t.goTo(ctx, s.at+1, false)
	}
	following, err := t.nextLesson()
	if err != nil || following == nil {
		s.finished = err == nil
		return err
	}
	return t.open(ctx, following.ID)
}

func (t *Tutor) choose(ctx context.Context, choice int) error {
	s := t.lesson
	switch here := s.current(); {
	case len(s.spare) > 0:
		return t.answerOffer(ctx, choice)
	case choice < 0:
	case here.kind == page.Predict && choice < len(s.Steps[here.index].Predict.Choices):
		s.guesses[s.Steps[here.index].ID] = choice
		return t.next(ctx)
	case here.kind == page.Question && choice < len(s.Questions[here.index].Choices):
		// To read why another choice is wrong must not cost the right answer.
		if shown := t.render(); shown.Right && !shown.Unjudged && t.Demo == nil && choice != shown.Chosen {
			s.notice = course.Letter(choice) + ") " + plain(Feedback(s.Lesson, s.Questions[here.index], choice))
			return nil
		}
		return Answer(t.Workspace, s.Lesson, s.Questions[here.index], choice)
	}
	return nil
}

func (t *Tutor) hint(context.Context) error {
	s := t.lesson
	if s.attempt != nil {
		s.attempt.hint()
		return nil
	}
	lesson := s.stage().Lesson
	if problem, _ := verdict.FirstProblem(s.checks); problem.Stage != "" && s.current().kind == page.Verdict {
		lesson = lesson.Through(problem.Stage)
	}
	shown, err := t.Workspace.NextHint(lesson)
	if slices.Equal(shown, s.hints) && s.Sealed() {
		s.notice = i18n.T("No more hints.")
	} else if slices.Equal(shown, s.hints) {
		s.notice = i18n.T("No more hints. To see the reference, run: %s", lesson.SolutionCommand())
	}
	s.hints = shown
	return err
}
