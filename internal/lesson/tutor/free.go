package tutor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/page"
)

// atMenu is the place of a Free that is at none of its goals.
const atMenu = -1

// Free is the page.Tutor of a chapter's free lab. It offers things to try, in any order,
// and notices each that is reached. It never touches the lab.
type Free struct {
	script *script.Script

	mu       sync.Mutex
	attempts []attempt // of each step
	at       int
	notice   string
	changed  chan struct{}
}

// StartFree watches the session's lab for the chapter's goals, until Close.
func StartFree(slot *session.Session, chapter *course.Chapter) (*Free, error) {
	compiled, err := script.CompileFree(chapter)
	if err != nil {
		return nil, err
	}
	lab, _, err := slot.Current()
	if err != nil {
		return nil, err
	}
	f := &Free{script: compiled, attempts: make([]attempt, len(compiled.Steps)), at: atMenu, changed: make(chan struct{})}
	for i := range compiled.Steps {
		step := &compiled.Steps[i]
		f.attempts[i].stop = compiled.WhenReached(lab, step, func() {
			f.update(func() {
				if f.attempts[i].reached = true; f.at != i {
					f.notice = "✓ " + i18n.T("Goal reached: %s", strings.ReplaceAll(compiled.Texts.Local().Goal(step.ID).Headline, "`", ""))
				}
			})
		})
	}
	return f, nil
}

// Close stops watching.
func (f *Free) Close() {
	for i := range f.attempts {
		f.attempts[i].stop()
	}
}

func (f *Free) update(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
	close(f.changed)
	f.changed = make(chan struct{})
}

// Page implements page.Tutor, as do the methods below.
func (f *Free) Page() (page.Page, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	chapter, text := f.script.Chapter, f.script.Texts.Local()
	p := page.Page{ID: fmt.Sprint(chapter.ID, " ", f.at), Free: true, View: chapter.View, Views: []string{chapter.View}, Chosen: -1, Notice: f.notice}
	for _, step := range f.script.Steps {
		p.Views = append(p.Views, step.View)
	}
	if f.renderMenu(&p, text); f.at == atMenu {
		return p, f.changed
	}
	// A wide screen keeps the menu beside the goal, but only to read.
	p.Body += "\n\n- " + strings.Join(p.Choices, "\n- ")
	p.Ask, p.Choices, p.Chosen = "", nil, -1
	step, current := &f.script.Steps[f.at], &f.attempts[f.at]
	p.Kind, p.View = page.Try, cmp.Or(step.View, p.View)
	if current.render(&p, step, text); current.reached {
		p.Goal.Route, p.Goal.Body = nil, text.Section(course.SectionSee, step.ID).Body
	}
	return p, f.changed
}

func (f *Free) renderMenu(p *page.Page, text *course.Text) {
	opening := text.Section(course.SectionStep, "up")
	files := i18n.T("Type `:` and then `files` for the files, or `help` for the commands.")
	if names := f.script.Chapter.Fixtures.Names(); len(names) > 0 {
		files = i18n.T("Files: `%s`. After `:`, `files` lists the lessons' too, `edit FILE` opens a copy, and `help` has the commands.", strings.Join(names, "` `"))
	}
	p.Kind, p.Title, p.Body, p.Ask = page.Menu, opening.Headline, opening.Body+"\n\n"+files, i18n.T("Things to try:")
	for i, step := range f.script.Steps {
		mark := "[ ] "
		if f.attempts[i].reached {
			mark = "[✓] "
		}
		p.Choices = append(p.Choices, mark+text.Goal(step.ID).Headline)
	}
	p.Chosen = slices.IndexFunc(f.attempts, func(a attempt) bool { return !a.reached })
}

// Choose goes to one of the things to try.
func (f *Free) Choose(choice int) {
	f.update(func() {
		if f.at == atMenu && choice >= 0 && choice < len(f.attempts) {
			f.at, f.notice = choice, ""
		}
	})
}

// Next shows a route to the goal, or else goes back to the menu.
func (f *Free) Next() {
	f.update(func() {
		if f.at != atMenu && !f.attempts[f.at].showMe() {
			f.at, f.notice = atMenu, ""
		}
	})
}

// Hint shows the goal's hint.
func (f *Free) Hint() {
	f.update(func() {
		if f.at != atMenu {
			f.attempts[f.at].hint()
		}
	})
}

// Back goes to the menu.
func (f *Free) Back() { f.update(func() { f.at, f.notice = atMenu, "" }) }

// Restart is Back.
func (f *Free) Restart() { f.Back() }

// Return has no script to return to.
func (*Free) Return() {}

// Improvised is false, since everything here is.
func (*Free) Improvised() bool { return false }

// Lessons is empty.
func (*Free) Lessons() []page.Entry { return nil }

// Open has no lesson to open.
func (*Free) Open(string) {}
