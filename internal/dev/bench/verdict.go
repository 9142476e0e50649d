package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/lesson/course"
)

func (b *bench) check() ([]row, error) {
	lesson, err := b.course.Lesson("crd/stale-generation")
	if err != nil {
		return nil, err
	}
	workspace, err := b.solvedWorkspace()
	if err != nil {
		return nil, err
	}
	medians, err := alternate(b.rounds, func() (time.Duration, error) {
		return b.editAndRun(workspace, []*course.Lesson{lesson}, "check", lesson.ID, "--json")
	}, b.editAndRunEnvtest)
	if err != nil {
		return nil, err
	}
	b.envtestRun = medians[1]
	return []row{faster("Edit, and check "+lesson.ID, medians[0], "envtest's go test", b.envtestRun, 5)}, nil
}

func (b *bench) grade() ([]row, error) {
	workspace, err := b.solvedWorkspace()
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, lesson := range b.lessons() {
		ids = append(ids, lesson.ID)
	}
	works := []func() (time.Duration, error){func() (time.Duration, error) {
		return b.editAndRun(workspace, b.goLessons(), "grade", "--format", "json", "--only", strings.Join(ids, ","))
	}}
	if b.envtestRun == 0 {
		works = append(works, b.editAndRunEnvtest)
	}
	medians, err := alternate(min(b.rounds, 3), works...)
	if err != nil {
		return nil, err
	}
	work := fmt.Sprintf("grade of %d lessons, every Go file edited", len(ids))
	return []row{within(work, medians[0], "envtest's go test", cmp.Or(b.envtestRun, medians[len(medians)-1]), 5)}, nil
}

// project times the check of each finished project, through all its stages.
func (b *bench) project() (rows []row, _ error) {
	workspace, err := b.solvedWorkspace()
	if err != nil {
		return nil, err
	}
	for _, lesson := range b.course.Lessons() {
		if !lesson.Project {
			continue
		}
		medians, err := alternate(1, func() (time.Duration, error) {
			return b.editAndRun(workspace, []*course.Lesson{lesson}, "check", lesson.ID, "--json")
		})
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{work: fmt.Sprintf("Edit, and check the %d stages of %s", len(lesson.Stages()), lesson.ID), ours: seconds(medians[0])})
	}
	return rows, nil
}

func (b *bench) editAndRun(workspace string, lessons []*course.Lesson, args ...string) (time.Duration, error) {
	for _, lesson := range lessons {
		if err := edit(workspace, lesson); err != nil {
			return 0, err
		}
	}
	took, report, err := timed(b.cplab(append([]string{"-C", workspace}, args...)...))
	if err != nil {
		return 0, err
	}
	return took, requireFullMarks(report)
}

// loop is one lesson's times from an edit.
type loop struct {
	lesson         string
	verdict, build time.Duration
}

func (l loop) ratio() float64 { return l.verdict.Seconds() / l.build.Seconds() }

func (b *bench) watch() ([]row, error) {
	watched, err := b.solvedWorkspace()
	if err != nil {
		return nil, err
	}
	plain, err := b.solvedWorkspace()
	if err != nil {
		return nil, err
	}
	var loops []loop
	for _, lesson := range b.goLessons() {
		l, err := b.watchLesson(watched, plain, lesson)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", lesson.ID, err)
		}
		log.Printf("  %-28s verdict %-8s go build %-8s %.2fx", l.lesson, seconds(l.verdict), seconds(l.build), l.ratio())
		loops = append(loops, l)
	}
	slices.SortFunc(loops, func(a, b loop) int { return cmp.Compare(a.ratio(), b.ratio()) })
	middle, worst := loops[len(loops)/2], loops[len(loops)-1]
	slowest := within("  the worst: "+worst.lesson, worst.verdict, "go build", worst.build, 0)
	slowest.target = ""
	return []row{within(fmt.Sprintf("Save to verdict in check --watch, median of %d Go lessons", len(loops)), middle.verdict, "go build", middle.build, 1.8), slowest}, nil
}

// bareMain is the whole of the program that cplab builds around an exercise.
const bareMain = `package main

import (
	exercise "github.com/cplab/cplab/%s"
	"github.com/cplab/cplab/lab/host"
)

func main() { host.Run(exercise.Program()) }
`

func (b *bench) watchLesson(watched, plain string, lesson *course.Lesson) (loop, error) {
	if err := os.WriteFile(filepath.Join(plain, "main.go"), fmt.Appendf(nil, bareMain, lesson.Dir()), 0o644); err != nil {
		return loop{}, err
	}
	watcher := b.cplab("-C", watched, "check", "--watch", "--json", lesson.ID)
	output, err := launch(watcher)
	if err != nil {
		return loop{}, err
	}
	defer end(watcher)
	defer time.AfterFunc(10*time.Minute, func() { _ = watcher.Cancel() }).Stop() // in case no verdict comes
	reports := json.NewDecoder(output)
	awaitVerdict := func() error {
		var report json.RawMessage
		if err := reports.Decode(&report); err != nil {
			return err
		}
		return requireFullMarks(report)
	}
	if err := awaitVerdict(); err != nil { // on the files as they are
		return loop{}, err
	}

	medians, err := alternate(min(b.rounds, 3), func() (time.Duration, error) {
		began := time.Now()
		if err := edit(watched, lesson); err != nil {
			return 0, err
		}
		err := awaitVerdict()
		return time.Since(began), err
	}, func() (time.Duration, error) {
		if err := edit(plain, lesson); err != nil {
			return 0, err
		}
		took, _, err := timed(b.command(plain, "go", "build", "-ldflags=-s -w", "-o", "program", "."))
		return took, err
	})
	if err != nil {
		return loop{}, err
	}
	return loop{lesson: lesson.ID, verdict: medians[0], build: medians[1]}, nil
}
