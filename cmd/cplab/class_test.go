package main_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/pack"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

// Each weight is twice the lesson's points, so the expected marks are whole numbers.
const fiveLessons = `seed: 7
lessons:
- {id: xds/unchanged-version, weight: 10}
- {id: xds/orphan-endpoints, weight: 10}
- {id: index/mutated-cache, weight: 10}
- {id: hw/yaml-lesson, weight: 8}
- {id: hw/questions-lesson, weight: 2}
`

const (
	hangs       = "package exercise\n\nimport \"github.com/cplab/cplab/lab/xdshost\"\n\nfunc Version(xdshost.Resources) (string, error) { select {} }\n"
	doesntBuild = "package exercise\n\nfunc Version( {\n"
)

// class is a folder with a pack, an assignment and submissions whose marks are known.
type class struct {
	testing.TB
	dir, temp string
	random    *rand.Rand
	lessons   []*course.Lesson
	variants  map[string][]selftest.Variant
	zips      []string
	want      [][]float64 // by student, and then by lesson
}

func (c *class) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *class) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.Context(), binary, args...)
	cmd.Dir, cmd.Env = c.dir, append([]string{"TMPDIR=" + c.temp, "HOME=" + c.temp}, environment...)
	return cmd
}

func newClass(tb testing.TB) *class {
	tb.Helper()
	c := &class{TB: tb, dir: tb.TempDir(), random: rand.New(rand.NewPCG(1, 2)), variants: map[string][]selftest.Variant{}}
	temp, remove, err := shortTempDir()
	c.check(err)
	tb.Cleanup(remove)
	c.temp = temp
	c.check(os.WriteFile(filepath.Join(c.dir, "hw.yaml"), []byte(fiveLessons), 0o644))
	for _, kind := range []string{"yaml", "questions"} {
		_, err := pack.New(filepath.Join(c.dir, "hw"), "", kind)
		c.check(err)
	}
	c.addLessons("../..", "xds/unchanged-version", "xds/orphan-endpoints", "index/mutated-cache")
	c.addLessons(filepath.Join(c.dir, "hw"), "hw/yaml-lesson", "hw/questions-lesson")
	return c
}

func (c *class) addLessons(dir string, ids ...string) {
	all, err := course.Load(os.DirFS(dir))
	c.check(err)
	for _, id := range ids {
		lesson, err := all.Lesson(id)
		c.check(err)
		c.lessons = append(c.lessons, lesson)
		c.variants[id], err = selftest.Variants(os.DirFS(dir), lesson)
		c.check(err)
	}
}

// work draws one student's files and answers, and the marks that they deserve.
func (c *class) work(student string) (files map[string][]byte, marks []float64) {
	files = map[string][]byte{"submission.yaml": []byte("format: 1\nstudent: " + student + "\n")}
	answers := map[string]map[string]string{}
	for _, lesson := range c.lessons {
		points := 0
		if variants := c.variants[lesson.ID]; len(variants) > 0 {
			variant := variants[c.random.IntN(len(variants))]
			if c.random.IntN(2) == 0 {
				variant = variants[c.random.IntN(2)] // the starter or the reference
			}
			for name, content := range variant.Files {
				// A student's own line makes each edit a build of its own.
				if comment := map[string]string{".go": "//", ".yaml": "#"}[path.Ext(name)]; variant.Name != "starter" {
					content = fmt.Appendf(nil, "%s\n%s by %s\n", content, comment, student)
				}
				files[path.Join(lesson.Dir(), name)] = content
			}
			if variant.Fails == "" {
				points += course.ExercisePoints
			}
		}
		answers[lesson.ID] = map[string]string{}
		for _, question := range lesson.Questions {
			choice := question.Choices[c.random.IntN(len(question.Choices))]
			if answers[lesson.ID][question.ID] = choice; choice == lesson.Answers[question.ID] {
				points += course.QuestionPoints
			}
		}
		marks = append(marks, float64(2*points))
	}
	var err error
	files["answers.yaml"], err = yaml.Marshal(answers)
	c.check(err)
	return files, marks
}

// enrol adds students. Every twenty include each way of going wrong once.
func (c *class) enrol(students int) {
	const version = "exercises/xds/unchanged-version/version.go"
	for i := range students {
		student := fmt.Sprintf("s%03d", i)
		files, marks := c.work(student)
		switch i % 20 {
		case 0, 1:
			files[version] = []byte([]string{hangs, doesntBuild}[i%20] + "// by " + student)
			if marks[0] >= 2*course.ExercisePoints {
				marks[0] -= 2 * course.ExercisePoints
			}
		case 2: // unpacked and zipped again on Windows, with a forged record and go.mod
			moved := map[string][]byte{`hw\.cplab\progress.json`: []byte("{}"), `hw\go.mod`: []byte("nonsense")}
			for name, content := range files {
				moved[`hw\`+strings.ReplaceAll(name, "/", `\`)] = bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))
			}
			files = moved
		case 3:
			files[version], marks = bytes.Repeat([]byte(" "), 2<<20), make([]float64, len(marks))
		}
		data, err := archive.Zip(files)
		c.check(err)
		if i%20 == 4 {
			data, marks = data[:len(data)/2], make([]float64, len(marks))
		}
		c.check(os.WriteFile(filepath.Join(c.dir, student+".zip"), data, 0o644))
		c.zips, c.want = append(c.zips, student+".zip"), append(c.want, marks)
	}
}

func (c *class) grade() *exec.Cmd {
	return c.command(append([]string{"grade", "--pack=hw", "--assignment=hw.yaml", "--format=json", "--feedback=feedback"}, c.zips...)...)
}

// mark fails unless every student gets exactly the expected marks.
func (c *class) mark() (stderr string, process *os.ProcessState) {
	cmd, diagnostics := c.grade(), &strings.Builder{}
	cmd.Stderr = diagnostics
	output, err := cmd.Output()
	if err != nil {
		c.Fatal(err, diagnostics)
	}
	var reports []verdict.Report
	if c.check(json.Unmarshal(output, &reports)); len(reports) != len(c.want) {
		c.Fatalf("%d reports on %d students", len(reports), len(c.want))
	}
	for i, report := range reports {
		for j, lesson := range report.Lessons {
			if lesson.Score != c.want[i][j] || lesson.Status == verdict.Error {
				c.Errorf("%s should score %g, but: %+v", report.Workspace, c.want[i][j], lesson)
			}
		}
		feedback, err := os.ReadFile(filepath.Join(c.dir, "feedback", fmt.Sprintf("s%03d.txt", i)))
		c.check(err)
		want := map[int]string{0: "did not return within", 1: "does not compile", 3: "larger than 1 MB", 4: "damaged"}[i%20]
		if !strings.Contains(string(feedback), want) {
			c.Errorf("the feedback on %s lacks %q:\n%s", report.Workspace, want, feedback)
		}
	}
	return diagnostics.String(), cmd.ProcessState
}

func TestClassIsMarkedAcrossAKill(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	c.enrol(6)
	journals := func() []string {
		linux, _ := filepath.Glob(filepath.Join(c.temp, ".cache/cplab/marking/*"))
		mac, _ := filepath.Glob(filepath.Join(c.temp, "Library/Caches/cplab/marking/*"))
		return append(linux, mac...)
	}

	// The student who hangs keeps this run from finishing first.
	first := c.grade()
	first.Args = append(first.Args, "--jobs=2")
	c.check(first.Start())
	begun := eventually(func() bool {
		content, _ := os.ReadFile(strings.Join(journals(), ""))
		return bytes.HasSuffix(content, []byte("}"))
	})
	c.check(first.Process.Kill())
	if _ = first.Wait(); !begun {
		t.Fatal("no verdict reached the journal")
	}

	if stderr, _ := c.mark(); !strings.Contains(stderr, "resuming with") {
		t.Errorf("the second run did not resume: %s", stderr)
	}
	if left := journals(); len(left) > 0 {
		t.Errorf("a finished batch left %v, so the next would not run every check", left)
	}
}

func BenchmarkClassOf120(b *testing.B) {
	c := newClass(b)
	c.enrol(120)
	for b.Loop() {
		_, process := c.mark()
		b.ReportMetric((process.UserTime() + process.SystemTime()).Seconds(), "cpu-s/op")
	}
}
