package script

import (
	"context"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/course"
	"github.com/cplab/cplab/internal/learner"
	"github.com/cplab/cplab/internal/rig"
)

// Labs starts the labs that lessons run in.
type Labs struct {
	Builder *learner.Builder
	// Kind lends the labs their clusters. If it is nil, those are embedded.
	Kind *kind.Clusters
	// Patience replaces rig.Patience, unless it is zero.
	Patience time.Duration
}

// Skips reports whether a step needs a cluster that these labs do not have.
func (l Labs) Skips(step *course.Step) bool {
	return step.Needs == course.NeedsKind && l.Kind == nil
}

// Package returns what must be compiled to run a lesson with the given editable files.
func Package(lesson *course.Lesson, files course.Files) learner.Package {
	code := learner.Package{Dir: lesson.Dir(), Files: map[string][]byte{}}
	for name, content := range files.With(lesson.Given) {
		if strings.HasSuffix(name, ".go") {
			code.Files[name] = content
		}
	}
	return code
}

// Warm fills Go's build cache for a chapter's host, while the learner is still
// reading. If it fails, so will the first check, which reports why.
func (l Labs) Warm(ctx context.Context, first *course.Lesson) {
	for _, lesson := range append([]*course.Lesson{first}, first.Chapter.Lessons...) {
		if lesson.IsGo() {
			_ = l.Builder.Prebuild(ctx, Package(lesson, lesson.Starter))
			return
		}
	}
}

// executable compiles only what is not already linked into cplab.
func (l Labs) executable(ctx context.Context, lesson *course.Lesson, files course.Files) (learner.Executable, error) {
	switch {
	case lesson.Pack != nil:
		built, err := l.Builder.Build(ctx, Package(lesson, files), Package(lesson, lesson.Starter))
		if files.Equal(lesson.Starter) {
			built.Origin = learner.OriginStarter
		}
		return built, err
	case files.Equal(lesson.Starter):
		return learner.Linked(lesson.Dir(), learner.OriginStarter)
	case files.Equal(lesson.Reference):
		return learner.Linked(lesson.SolutionDir(), learner.OriginReference)
	}
	return l.Builder.Build(ctx, Package(lesson, files), Package(lesson, lesson.Starter))
}

// start puts a clean lab on bench, with files as the lesson's editable ones.
func (l Labs) start(ctx context.Context, bench *rig.Bench, lesson *course.Lesson, files course.Files) (*rig.Rig, rig.Files, error) {
	options := rig.Options{Parts: lesson.Parts, Kind: l.Kind, Chapter: lesson.Chapter.ID, Patience: l.Patience}
	if lesson.IsGo() {
		options.Code = sync.OnceValues(func() (learner.Executable, error) { return l.executable(ctx, lesson, files) })
	}
	named := fixtures(lesson.Fixtures)
	for name, content := range files.With(lesson.Given) {
		named[name] = rig.File{Path: path.Join(lesson.Dir(), name), Data: content}
	}
	lab, err := bench.Start(ctx, options, named)
	return lab, rig.Files{Lesson: named}, err
}

func fixtures(files course.Files) map[string]rig.File {
	named := map[string]rig.File{}
	for name, content := range files {
		named[name] = rig.File{Path: name, Data: content}
	}
	return named
}

// Exercise runs a lesson's graded step on files, in a clean lab that it leaves on
// bench. An error means that the step could not begin, or could not be judged.
func (l Labs) Exercise(ctx context.Context, bench *rig.Bench, s *Script, files course.Files) (Outcome, error) {
	return undisturbed(ctx, func() (Outcome, error) {
		lab, named, err := l.start(ctx, bench, s.Lesson, files)
		if err != nil {
			return Outcome{}, err
		}
		return s.runStep(ctx, lab, named, s.Exercise())
	})
}

// Free puts a chapter's free lab on bench.
func (l Labs) Free(ctx context.Context, bench *rig.Bench, chapter *course.Chapter) error {
	files := rig.Files{Lesson: fixtures(chapter.Fixtures)}
	lab, err := bench.Start(ctx, rig.Options{Parts: chapter.Parts, Kind: l.Kind, Chapter: chapter.ID}, files.Lesson)
	if err == nil {
		err = lab.RunPods(ctx)
	}
	if err != nil {
		return err
	}
	for _, action := range chapter.Setup {
		args, err := rig.Split(action.Command())
		if err == nil {
			_, err = lab.Do(ctx, args, files)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
