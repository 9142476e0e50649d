package workspace_test

import (
	"os"
	"slices"
	"testing"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

func TestUpgradeKeepsEveryEdit(t *testing.T) {
	lesson := func(id, starter string) *course.Lesson {
		l := lessonNamed(id)
		l.Starter["a.yaml"] = []byte(starter)
		return l
	}
	old := courseOf(lesson("c/edited", "one\n"), lesson("c/crlf", "one\n"), lesson("c/dropped", "one\n"))
	w, err := workspace.Create(t.TempDir(), old, map[string][]byte{"lab/a.go": []byte("one"), "lab/gone.go": []byte("one")})
	check(t, err)
	for name, edit := range map[string]string{"exercises/c/edited/a.yaml": "mine", "exercises/c/crlf/a.yaml": "one\r\n", "lab/a.go": "my notes"} {
		check(t, os.WriteFile(w.Path(name), []byte(edit), 0o644))
	}

	newer, module := courseOf(lesson("c/edited", "two"), lesson("c/crlf", "two")), map[string][]byte{"lab/a.go": []byte("two")}
	if !w.Outdated(newer, module) {
		t.Error("it is not seen to be outdated")
	}
	done, err := w.Upgrade(newer, module)
	check(t, err)
	for name, want := range map[string]string{
		"exercises/c/edited/a.yaml": "mine", "exercises/c/edited/a.yaml.new": "two", "exercises/c/crlf/a.yaml": "two",
		"exercises/c/dropped/a.yaml": "one\n", "lab/a.go": "two", done.Backup + "/lab/a.go": "my notes", "lab/gone.go": "",
	} {
		if got, _ := os.ReadFile(w.Path(name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	again, err := w.Upgrade(newer, module)
	if changed := slices.Concat(again.Updated, again.Kept, again.Removed); err != nil || len(changed) > 0 || w.Outdated(newer, module) {
		t.Errorf("a second upgrade changed %v: %v", changed, err)
	}
}

func TestUndoLosesNeitherSide(t *testing.T) {
	lesson := lessonNamed("c/l")
	w := create(t, lesson)
	if _, _, err := w.Undo(lesson); err == nil {
		t.Error("there was nothing to undo")
	}
	check(t, os.WriteFile(w.Path("exercises/c/l/a.yaml"), []byte("first"), 0o644))
	check(t, w.Answer(lesson.ID, "q", "a"))
	_, err := w.Reset(lesson)
	check(t, err)
	check(t, os.WriteFile(w.Path("exercises/c/l/a.yaml"), []byte("second"), 0o644))
	// This is what a kill in the middle of a backup leaves.
	check(t, os.MkdirAll(w.Path(".cplab/backups/c/l/partial"), 0o755))

	for _, want := range []string{"first", "second", "first"} {
		_, _, err := w.Undo(lesson)
		check(t, err)
		answers, err := w.Answers()
		if got := content(t, w, lesson); got != want || err != nil || (answers[lesson.ID]["q"] == "a") != (want == "first") {
			t.Fatalf("got %q with %v (%v), want %q", got, answers, err, want)
		}
	}
}
