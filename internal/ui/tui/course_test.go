package tui

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/lesson/tutor"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/runner/linked"
	"github.com/cplab/cplab/internal/ui/view"
)

var (
	screens    = flag.String("screens", "", "write each lesson's screens at 80x24 to files in this folder")
	wholeDemos = flag.Bool("whole", false, "take every demo to its end")
	only       = flag.String("lesson", "", "take only the lessons whose id matches this regular expression")
)

func TestMain(m *testing.M) {
	runner.RunIfChild(linked.Programs())
	leaktest.Main(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestEveryDemo runs each lesson's demo, in each language, and draws every page of it at two
// sizes. Only a project can compile anything. Without -whole, a demo stops after its key step, but for
// the first of each chapter in Chinese. With -short it takes only the first lesson of each chapter, in one language.
func TestEveryDemo(t *testing.T) {
	tree := os.DirFS("../../..")
	projects := runner.NewBuilder(tree)
	defer projects.Close()
	c, err := course.Load(tree)
	check(t, err)
	languages, lessons := i18n.Languages, c.Lessons()
	if testing.Short() {
		languages, lessons = languages[:1], nil
		for _, chapter := range c.Chapters {
			lessons = append(lessons, chapter.Lessons[0])
		}
	}
	pattern, err := regexp.Compile(*only)
	check(t, err)
	if lessons = slices.DeleteFunc(lessons, func(l *course.Lesson) bool { return !pattern.MatchString(l.ID) }); len(lessons) == 0 {
		t.Fatalf("no lesson matches %q", *only)
	}
	for _, language := range languages {
		i18n.Use(language)
		t.Run(string(language), func(t *testing.T) {
			for _, lesson := range lessons {
				t.Run(lesson.ID, func(t *testing.T) {
					t.Parallel()
					checkPictures(t, lesson, func(whole bool) []string {
						if lesson.Project {
							return walk(t, projects, lesson, whole && *wholeDemos)
						}
						return walk(t, runner.NewBuilder(fstest.MapFS{}), lesson, whole && (*wholeDemos || language == i18n.Chinese && lesson == lesson.Chapter.Lessons[0]))
					})
				})
			}
		})
	}
}

// restingState waits out the back-off of a paused queue, whose keys then wait for good.
func restingState(t *testing.T, slot *session.Session) *state.State {
	for seen := int64(0); ; {
		s, err := slot.State(t.Context(), seen)
		check(t, err)
		q := s.Queue
		if !q.Paused || s.Code.Crash != "" || q.Depth+len(q.Processing) >= len(q.Retries) {
			return s
		}
		seen = s.Revision
	}
}

// walk returns the screens of the key step, and stops there unless it is to take the whole demo.
func walk(t *testing.T, builder *runner.Builder, lesson *course.Lesson, whole bool) []string {
	alone := &course.Course{Chapters: []*course.Chapter{{Lessons: []*course.Lesson{lesson}}}}
	scratch, err := workspace.Create(t.TempDir(), alone, nil)
	check(t, err)
	slot := session.New("")
	teacher := tutor.Start(t.Context(), tutor.Options{
		Course: alone, Workspace: scratch, Session: slot, Shown: func(page.Page) {},
		Labs: script.Labs{Builder: builder}, Demo: &tutor.Demo{Step: -1, Fixtures: t.TempDir()},
	}, lesson)
	defer teacher.Close()

	m := newModel(t.Context(), Options{Lab: slot, Tutor: teacher})
	var verdicts []verdict.Status
	var drawn strings.Builder
	var pictures []string
	for ; ; teacher.Next() {
		for changed := m.takePage(); m.page.Busy != ""; changed = m.takePage() {
			<-changed
		}
		if m.page.Finished {
			break
		}
		if !whole && m.page.Step > keyStep(lesson) {
			return pictures
		}
		if m.page.Notice != "" {
			t.Fatalf("page %s: %s", m.page.ID, m.page.Notice)
		}
		if m.page.Kind == page.Verdict {
			verdicts = append(verdicts, verdict.Overall(m.page.Checks))
		}
		m.state = restingState(t, slot)
		checkTranslated(t, m.page)
		checkEventsTranslated(t, m.state.Events)
		drawTabs(t, m, 160, 48)
		fmt.Fprintln(&drawn, drawTabs(t, m, 80, 24))
		if m.page.Step == keyStep(lesson) && (m.page.Kind == page.Predict || m.page.Goal.Open() || m.page.Kind == page.See) {
			if m.state.Code.Crash != "" {
				m.page.View = "" // what the code last said of its insides depends on just when it died
			}
			pictures = append(pictures, m.View())
		}
	}
	if lesson.Exercise() != nil && fmt.Sprint(verdicts) != "[failed"+strings.Repeat(" passed", len(lesson.Stages()))+"]" {
		t.Errorf("the demo should be broken and then fixed, but its verdicts are %v", verdicts)
	}
	if *screens != "" {
		name := strings.ReplaceAll(lesson.ID, "/", ".") + "." + string(i18n.Current())
		check(t, os.WriteFile(filepath.Join(*screens, name), []byte(drawn.String()), 0o644))
	}
	return pictures
}

// drawTabs draws every view of the lab, each of which must fill the screen exactly, and returns the lesson's.
func drawTabs(t *testing.T, m *model, width, height int) string {
	t.Helper()
	m.width, m.height, m.chosenTabs = width, height, view.For(m.state)
	for _, m.tab = range m.tabs() {
		if rows := strings.Count(m.View(), "\n") + 1; rows != height {
			t.Errorf("page %s, tab %q: %d rows on a screen of %d", m.page.ID, m.tab, rows, height)
		}
	}
	m.tab, m.chosenTabs = lessonTab, nil
	return m.View()
}

var (
	han  = regexp.MustCompile(`\p{Han}`)
	code = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	// sentence is more English than a run of API names.
	sentence = regexp.MustCompile(`(?:\b[a-z]+ ){4}[a-z]+`)
)

// checkTranslated looks for English left in a lesson's own words. Package i18n's
// test does the same for the program's.
func checkTranslated(t *testing.T, p page.Page) {
	t.Helper()
	if i18n.Current() != i18n.Chinese {
		return
	}
	if goal := p.Goal; goal != nil {
		p.Body += "\n\n" + goal.Text + "\n\n" + goal.Body
	}
	for _, text := range append([]string{p.Title, p.Body, p.Ask, p.Result, p.Headline, p.Caption}, p.Choices...) {
		for paragraph := range strings.SplitSeq(code.ReplaceAllString(text, ""), "\n\n") {
			if sentence.MatchString(paragraph) && !han.MatchString(paragraph) {
				t.Errorf("page %s is not translated: %s", p.ID, paragraph)
			}
		}
	}
}

// checkEventsTranslated finds an event in the lab's own words that has no message.
func checkEventsTranslated(t *testing.T, events []state.Event) {
	t.Helper()
	if i18n.Current() != i18n.Chinese {
		return
	}
	for _, event := range events {
		inOwnWords := event.Injected || event.Source == state.SourceQueue || event.Source == state.SourceRegistry ||
			slices.Contains([]string{"open", "close", "refused", "held", "publish", "relist", "resume", "told"}, event.Kind)
		if inOwnWords && !han.MatchString(event.LocalSummary()) {
			t.Errorf("an event is not translated: %s", event.Summary)
		}
	}
}
