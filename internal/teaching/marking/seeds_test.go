package marking_test

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/marking"
	"github.com/cplab/cplab/internal/teaching/report"
	"github.com/cplab/cplab/internal/teaching/submission"
)

const secret = 654321

// echo passes "any", and the one command of the exercise. Like a lab, it quotes that
// command when it fails. "fragile" breaks the machine under the secret seed.
type echo struct{}

func (echo) Run(_ context.Context, attempt grade.Attempt) ([]verdict.Check, error) {
	asked, answer := attempt.Lesson.Exercise().Run[0].Do, string(attempt.Files["a.txt"])
	check := verdict.Check{Name: "served", Status: verdict.Failed, Message: "wanted " + asked, Expected: asked, Events: []string{asked}}
	switch {
	case answer == "fragile" && asked != "region-1":
		check.Status = verdict.Error
	case answer == "any" || answer == "fragile" || answer == asked:
		check = verdict.Check{Name: "served", Status: verdict.Passed}
	}
	return []verdict.Check{check}, nil
}

func seededCourse(t *testing.T, seed int64, task, reference string) *course.Course {
	t.Helper()
	tree := fstest.MapFS{}
	for name, content := range map[string]string{
		"chapters/c/chapter.yaml": "number: 1",
		"chapters/c/en.md":        "# C",
		"chapters/c/l/lesson.yaml": "id: c/l\nfiles: [a.txt]\nsteps: [{id: fix, exercise: true, run: [{check: served, do: region-${seed}}]}]\n" +
			"questions: [{id: q, choices: [region-${seed}, other]}]",
		"chapters/c/l/en.md": "# L\n## step fix: " + task + "\n## see fix: Done\n## check served: no\n" +
			"## question q: Which is region ${seed}?\n- region-${seed}: This\n- other: That\n## recap\nDone.",
		"exercises/c/l/a.txt":        "starter",
		"solutions/c/l/a.txt":        reference,
		"solutions/c/l/answers.yaml": fmt.Sprint("q: region-", seed),
	} {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	c, err := course.Source{Tree: tree, Pack: &course.Pack{}}.Load(seed)
	check(t, err)
	return c
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSeeds(t *testing.T) {
	const general, literal = "Serve every region", "Serve region-${seed}"
	for name, test := range map[string]struct {
		given                   bool // the assignment gives the secret seed
		task, reference, answer string
		score                   float64
		warning, visible        string
	}{
		"a general answer":            {task: general, reference: "any", answer: "any", score: 4, visible: "✓ served"},
		"one that fits the students'": {task: general, reference: "any", answer: "region-1", score: 1, visible: "✓ served"},
		"a wrong one":                 {task: general, reference: "any", answer: "no", score: 1, visible: "wanted region-1"},
		"a fault in the secret run":   {task: general, reference: "any", answer: "fragile", score: 1, visible: "is not marked"},
		"a fault in the reference's":  {task: general, reference: "fragile", answer: "any", score: 1, visible: "is not marked"},
		"the task names the seed":     {task: literal, reference: "any", answer: "region-1", score: 4, warning: "its text"},
		"the reference needs it":      {task: general, reference: "region-1", answer: "region-1", score: 4, warning: "its reference"},
		"given, and right":            {given: true, task: literal, reference: "any", answer: "region-654321", score: 4},
		"given, and wrong":            {given: true, task: general, reference: "any", answer: "no", score: 1, visible: "wanted region-1"},
		"given, and needed":           {given: true, task: literal, reference: "region-654321", answer: "no", score: 1, visible: "run cplab check"},
	} {
		t.Run(name, func(t *testing.T) {
			seed, seeds := int64(course.DefaultSeed), marking.Seeds{Secret: secret}
			if test.given {
				seed, seeds = secret, marking.Seeds{Preview: true}
			}
			dir, warning := t.TempDir(), ""
			for name, content := range map[string]string{"submission.yaml": "format: 1", "exercises/c/l/a.txt": test.answer, "answers.yaml": "c/l: {q: a}"} {
				check(t, archive.Save(filepath.Join(dir, name), []byte(content)))
			}
			reports, err := marking.Batch{
				Grader: echo{}, Lessons: seededCourse(t, seed, test.task, test.reference).Lessons(), Seeds: seeds,
				Jobs: 1, Marked: func(int, int) {}, Warn: func(message string) { warning += message },
			}.Mark(t.Context(), submission.Find([]string{dir}))
			check(t, err)
			if reports[0].Score != test.score || !strings.Contains(warning, test.warning) || (warning == "") != (test.warning == "") {
				t.Errorf("warned %q, and reported %+v", warning, reports[0])
			}
			if shown := visibleOnGradescope(t, reports); strings.Contains(shown, fmt.Sprint(secret)) || !strings.Contains(shown, test.visible) {
				t.Errorf("a student sees:\n%s", shown)
			}
			for _, format := range report.Formats {
				var out strings.Builder
				check(t, report.Write(&out, format, reports))
				if chosen := !test.given && test.warning == ""; chosen && !strings.Contains(out.String(), fmt.Sprint(secret)) {
					t.Errorf("%s does not state the seed:\n%s", format, &out)
				}
			}
		})
	}
}

func visibleOnGradescope(t *testing.T, reports []verdict.Report) string {
	t.Helper()
	var out strings.Builder
	check(t, report.Write(&out, report.Gradescope, reports))
	var results struct {
		Output string
		Tests  []struct{ Name, Output, Visibility string }
	}
	check(t, json.Unmarshal([]byte(out.String()), &results))
	shown := append(report.Problems(reports[0], report.Gradescope), results.Output)
	for _, test := range results.Tests {
		if test.Visibility != "after_published" {
			shown = append(shown, test.Name, test.Output)
		}
	}
	return strings.Join(shown, "\n")
}

func TestSecretSeedFollowsFromTheReferencesAlone(t *testing.T) {
	seed := seededCourse(t, 1, "Task", "any").SecretSeed()
	if reworded, other := seededCourse(t, 1, "Reworded", "any").SecretSeed(), seededCourse(t, 1, "Task", "any\n").SecretSeed(); reworded != seed || other == seed {
		t.Errorf("it is %d; with another text %d, and with another reference %d", seed, reworded, other)
	}
}
