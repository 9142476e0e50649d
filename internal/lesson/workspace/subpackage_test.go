package workspace_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/lesson/course"
)

const helper = "exercises/c/l/util/deep/b.go"

func goLesson() *course.Lesson {
	lesson := lessonNamed("c/l")
	lesson.Given = course.Files{course.ProgramFile: []byte("given")}
	return lesson
}

func TestASubpackageIsUpgradedResetAndRestored(t *testing.T) {
	lesson := goLesson()
	w := create(t, lesson)
	// Past the limits, so that reset is the way out.
	mine := strings.Repeat("mine\r\n", 1<<18)
	check(t, archive.Save(w.Path(helper), []byte(mine)))
	_, err := w.Upgrade(courseOf(lesson), nil)
	check(t, err)
	_, err = w.Reset(lesson)
	check(t, err)
	if _, err := os.Stat(w.Path("exercises/c/l/util")); err == nil {
		t.Error("reset left the subpackage")
	}
	_, _, err = w.Undo(lesson)
	check(t, err)
	if restored, err := os.ReadFile(w.Path(helper)); string(restored) != mine {
		t.Errorf("%d bytes of %d came back: %v", len(restored), len(mine), err)
	}
}

func TestASaveInASubpackageIsNoticed(t *testing.T) {
	lesson := goLesson()
	w := create(t, lesson)
	check(t, archive.Save(w.Path(helper), []byte("first")))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	saves := w.Saves(ctx, []*course.Lesson{lesson})
	check(t, archive.Save(w.Path(helper), []byte("second")))
	if save := <-saves; !save.Files {
		t.Errorf("got %+v", save)
	}
}
