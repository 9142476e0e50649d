package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lessonNamed(id string) *course.Lesson {
	return &course.Lesson{ID: id, Editable: []string{"a.yaml"}, Starter: course.Files{"a.yaml": []byte("starter")}}
}

func courseOf(lessons ...*course.Lesson) *course.Course {
	return &course.Course{Chapters: []*course.Chapter{{Lessons: lessons}}}
}

func create(t *testing.T, lesson *course.Lesson) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Create(filepath.Join(t.TempDir(), "w"), courseOf(lesson), nil)
	check(t, err)
	return w
}

func content(t *testing.T, w *workspace.Workspace, lesson *course.Lesson) string {
	t.Helper()
	files, err := w.Files(lesson)
	check(t, err)
	return string(files["a.yaml"])
}

func TestWritersDoNotLoseEachOthersWork(t *testing.T) {
	const writers = 16
	lesson := lessonNamed("c/l")
	w := create(t, lesson)
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			// Opened afresh, it shares only the file lock, as another process would.
			own, err := workspace.Open(w.Dir)
			if err == nil {
				err = own.Answer(lesson.ID, fmt.Sprint(i), "a")
			}
			if err == nil {
				err = own.UpdateProgress(lesson, func(p *workspace.Progress) { p.Hints = append(p.Hints, fmt.Sprint(i)) })
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	answers, err := w.Answers()
	check(t, err)
	progress, err := w.Progress()
	check(t, err)
	if len(answers[lesson.ID]) != writers || len(progress[lesson.ID].Hints) != writers {
		t.Errorf("%d writers left %v and %v", writers, answers, progress)
	}
}

func TestResetChangesNothingWithoutABackup(t *testing.T) {
	lesson := lessonNamed("c/l")
	w := create(t, lesson)
	check(t, os.WriteFile(w.Path("exercises/c/l/a.yaml"), []byte("mine"), 0o644))
	check(t, os.WriteFile(w.Path(".cplab/backups"), []byte("a file in the way"), 0o644))
	if _, err := w.Reset(lesson); err == nil || content(t, w, lesson) != "mine" {
		t.Errorf("Reset returned %v, and left %q", err, content(t, w, lesson))
	}
}

func TestSupplyAddsNewLessonsAndKeepsEdits(t *testing.T) {
	old, added := lessonNamed("c/old"), lessonNamed("c/new")
	w := create(t, old)
	check(t, os.WriteFile(w.Path("exercises/c/old/a.yaml"), []byte("mine"), 0o644))
	check(t, w.Supply(courseOf(old, added), nil))
	if kept, supplied := content(t, w, old), content(t, w, added); kept != "mine" || supplied != "starter" {
		t.Errorf("the files hold %q and %q", kept, supplied)
	}
}
