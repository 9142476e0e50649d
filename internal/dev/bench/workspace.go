package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/verdict"
)

// solvedWorkspace returns a new workspace that holds every reference.
func (b *bench) solvedWorkspace() (string, error) {
	dir, err := os.MkdirTemp(b.dir, "workspace")
	if err != nil {
		return "", err
	}
	if _, _, err := timed(b.cplab("init", dir)); err != nil {
		return "", err
	}
	_, _, err = timed(b.cplab("-C", dir, "solution", "--all", "--apply"))
	return dir, err
}

// lessons are all but the projects, which are measured by themselves.
func (b *bench) lessons() []*course.Lesson {
	return slices.DeleteFunc(slices.Clone(b.course.Lessons()), func(l *course.Lesson) bool { return l.Project })
}

// goLessons are those in which the learner edits Go.
func (b *bench) goLessons() []*course.Lesson {
	return slices.DeleteFunc(b.lessons(), func(l *course.Lesson) bool { return !slices.ContainsFunc(l.Editable, isGo) })
}

func isGo(name string) bool { return path.Ext(name) == ".go" }

// edited returns Go source that no cache has seen. A comment would not do: it compiles
// to the same object, and the go command may then skip the link.
func edited(source []byte) []byte {
	return fmt.Appendf(nil, "%s\nvar edit%d int64\n\nfunc init() { edit%[2]d = %[2]d }\n", source, time.Now().UnixNano())
}

// edit saves a new right answer in each of a lesson's Go files.
func edit(workspace string, lesson *course.Lesson) error {
	for _, name := range lesson.Editable {
		if !isGo(name) {
			continue
		}
		if err := os.WriteFile(filepath.Join(workspace, lesson.Dir(), name), edited(lesson.Reference[name]), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// requireFullMarks keeps a quick failure from passing for a quick verdict.
func requireFullMarks(output []byte) error {
	var report verdict.Report
	if err := json.Unmarshal(output, &report); err != nil || report.Score == 0 || report.Score != report.MaxScore {
		return fmt.Errorf("a right answer did not get full marks:\n%s", output)
	}
	return nil
}
