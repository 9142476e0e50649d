// Package tutor leads a learner through lessons: it keeps the place, plays the
// story, checks each save, and records progress.
package tutor

import (
	"context"
	"sync"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/page"
)

// Options is what a Tutor works with.
type Options struct {
	Course    *course.Course
	Workspace *workspace.Workspace
	Labs      script.Labs
	// Session holds the lab of the current page.
	Session *session.Session
	// Demo is nil for a learner.
	Demo *Demo
	// Shown is told of each page, while the lab is still as that page found it.
	Shown func(page.Page)
}

// Tutor implements page.Tutor. One goroutine carries out its actions.
type Tutor struct {
	Options
	lesson  *openLesson     // only that goroutine touches it
	offered map[string]bool // nor this: the chapters whose cluster it has offered to delete
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu        sync.Mutex
	queue     []action
	wake      chan struct{}
	interrupt context.CancelFunc // ends the check that is running, if one is
	page      page.Page
	changed   chan struct{}
	settled   int // the session's actions when the page was reached
	working   bool
}

type action func(context.Context) error

// Start opens a lesson, and watches the workspace for saves until Close.
func Start(ctx context.Context, options Options, lesson *course.Lesson) *Tutor {
	t := &Tutor{Options: options, offered: map[string]bool{}, wake: make(chan struct{}, 1), changed: make(chan struct{})}
	ctx, t.stop = context.WithCancel(ctx)
	t.page = page.Page{Lesson: lesson.ID, Title: lesson.Texts.Local().Title}
	t.Open(lesson.ID)

	saves := t.Workspace.Saves(ctx, t.Course.Lessons())
	t.workers.Go(func() {
		for save := range saves {
			if current, _ := t.Page(); save.Files && save.Lesson.ID == current.Lesson {
				t.enqueue(t.saved, true)
			}
		}
	})
	t.workers.Go(func() { t.work(ctx) })
	return t
}

// Close stops the tutor, and its lab.
func (t *Tutor) Close() {
	t.stop()
	t.workers.Wait()
	t.lesson.endGoal()
	t.Session.Clear()
}

// enqueue adds an action. One that supersedes makes a running check pointless.
func (t *Tutor) enqueue(act action, supersedes bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.queue = append(t.queue, act)
	if supersedes && t.interrupt != nil {
		t.interrupt()
	}
	t.working = true
	t.announce()
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

func (t *Tutor) work(ctx context.Context) {
	for ctx.Err() == nil {
		act := t.dequeue()
		if act == nil {
			select {
			case <-t.wake:
			case <-ctx.Done():
			}
			continue
		}
		err := act(ctx)
		if t.lesson != nil {
			t.show("")
		}
		if err != nil && ctx.Err() == nil {
			t.update(func() { t.page.Notice = err.Error() })
		}
	}
}

func (t *Tutor) dequeue() (act action) {
	t.update(func() {
		if t.working = len(t.queue) > 0; t.working {
			act, t.queue = t.queue[0], t.queue[1:]
		}
	})
	return act
}

func (t *Tutor) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	t.announce()
}

func (t *Tutor) announce() {
	close(t.changed)
	t.changed = make(chan struct{})
}

// show publishes the openLesson's page.
func (t *Tutor) show(busy string) {
	shown := t.render()
	shown.Busy = busy
	t.Shown(shown)
	t.update(func() { t.page = shown })
}

// Page implements page.Tutor, as do the methods below.
func (t *Tutor) Page() (page.Page, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	shown := t.page
	if t.working && shown.Busy == "" {
		shown.Busy = i18n.T("working")
	}
	return shown, t.changed
}

// Improvised reports whether the lab has been changed since the page's own run.
func (t *Tutor) Improvised() bool {
	actions := t.Session.Actions()
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.working && t.page.Kind != page.Try && actions != t.settled
}

// Lessons lists the course. Where the workspace cannot be read, all are new.
func (t *Tutor) Lessons() []page.Entry {
	statuses, _ := t.Workspace.Statuses(t.Course.Lessons())
	progress, _ := t.Workspace.Progress()
	var entries []page.Entry
	for _, lesson := range t.Course.Lessons() {
		entries = append(entries, Entry(lesson, statuses[lesson.ID], progress[lesson.ID]))
	}
	return entries
}

// Next goes on a page, or to the next unfinished lesson.
func (t *Tutor) Next() { t.inLesson(t.next, false) }

// Back goes back a page.
func (t *Tutor) Back() {
	t.inLesson(func(ctx context.Context) error { return t.goTo(ctx, max(t.lesson.at-1, 0), true) }, true)
}

// Return undoes whatever was improvised, or runs the check again.
func (t *Tutor) Return() {
	t.inLesson(func(ctx context.Context) error { return t.returnTo(ctx, t.lesson.at) }, true)
}

// Restart goes to the lesson's first page, and forgets its predictions.
func (t *Tutor) Restart() {
	t.inLesson(func(ctx context.Context) error {
		clear(t.lesson.guesses)
		return t.returnTo(ctx, 0)
	}, true)
}

// Choose answers a prediction or a question.
func (t *Tutor) Choose(choice int) {
	t.inLesson(func(ctx context.Context) error { return t.choose(ctx, choice) }, false)
}

// Hint adds the next hint to the page.
func (t *Tutor) Hint() { t.inLesson(t.hint, false) }

// Open goes to a lesson, at the step where the learner left it.
func (t *Tutor) Open(id string) {
	t.enqueue(func(ctx context.Context) error { return t.open(ctx, id) }, true)
}

func (t *Tutor) inLesson(act action, supersedes bool) {
	t.enqueue(func(ctx context.Context) error {
		if t.lesson == nil {
			return nil
		}
		t.lesson.notice = ""
		return act(ctx)
	}, supersedes)
}
