package assignment_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/teaching/assignment"
)

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	chapter := &course.Chapter{ID: "c"}
	chapter.Lessons = []*course.Lesson{{ID: "c/first", Chapter: chapter, Pack: &course.Pack{}, Steps: []course.Step{{Exercise: true, Run: []course.Action{{Check: "a"}}}}}}
	for source, want := range map[string]string{
		"":                                              "names no lessons",
		"format: 2\nhologram: true":                     "newer cplab",
		"seed: 1.5\nlessons: [c]":                       "hw.yaml:1: the seed",
		"lessons:\n- {id: c, weight: 20%}":              "hw.yaml:2: a weight",
		"lessons:\n- {id: c, weight: 0}":                "hw.yaml:2: a weight",
		"lessons:\n- {id: c, weight: 2,5}":              "hw.yaml:2: unknown field",
		"lessons:\n- {id: c, wieght: 2}":                "did you mean weight?",
		"lessons:\n- {id: c, checks: {b: 1}}":           `hw.yaml:2: c/first has no check "b"; it has: a`,
		"lessons:\n- {id: c, checks: {a: 0}}":           "hw.yaml:2: give each check a share",
		"lessons:\n- {id: c, checks: [a]}":              "hw.yaml:2: give each check a share",
		"lessons:\n- {id: c, hidden: a}":                "hw.yaml:2: list the checks",
		"lessons:\n- {id: c, hidden: [a]}":              "hw.yaml:2: leave students at least one",
		"lessons:\n- {id: c, unseen: 1}":                "hw.yaml:2: this is the students' copy",
		"lessons:\n- c/frist":                           "hw.yaml:2: unknown lesson",
		"lessons:\n- c\n- c/first":                      "hw.yaml:3: c/first is named twice",
		"lessons:\n- id: c\n  weight: 2\n  id: c/first": `hw.yaml:4: the key "id" is repeated from line 2`,
		"lessons: [c]\n---\nseed: 3":                    "hw.yaml:2: a second document",
	} {
		path := filepath.Join(t.TempDir(), "hw.yaml")
		if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		a, err := assignment.Read(path)
		if err == nil {
			_, err = a.Select(&course.Course{Chapters: []*course.Chapter{chapter}})
		}
		if err == nil || !strings.Contains(err.Error(), want) || fault.KindOf(err) != fault.Usage {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
