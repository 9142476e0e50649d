package script

import (
	"context"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/engine/xds"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/xds/envoy"
)

// Labs starts the labs that lessons run in.
type Labs struct {
	Builder *runner.Builder
	// Kind lends the labs their clusters. If it is nil, those are embedded, or Local ones.
	Kind  *kind.Clusters
	Local bool
	// Patience replaces engine.Patience, unless it is zero.
	Patience time.Duration
	// EnvoyInStories puts a real Envoy in the subscriber's place, in stories and free labs.
	// EnvoyInChecks does so in exercises, and is for tests: no learner's verdict rests on Envoy.
	EnvoyInStories, EnvoyInChecks bool
	// XDSUpstream is the address of a control plane that takes the place of a free lab's own, or "".
	XDSUpstream string
}

// Skips reports whether a step needs something that these labs do not have.
func (l Labs) Skips(step *course.Step) bool {
	if step.Needs == course.NeedsEnvoy {
		_, err := envoy.Find()
		return err != nil
	}
	return l.Kind == nil && (step.Needs == course.NeedsKind || step.Needs == course.NeedsLocal && !l.Local)
}

// Package returns what must be compiled to run a lesson with the given editable files.
func Package(lesson *course.Lesson, files course.Files) runner.Package {
	code := runner.Package{Dir: lesson.Dir(), Files: map[string][]byte{}, Main: lesson.Project}
	for name, content := range files.With(lesson.Given) {
		if strings.HasSuffix(name, ".go") && !isTest(name) {
			code.Files[name] = content
		}
	}
	return code
}

// Warm fills Go's build cache for a chapter's host, while the learner is still
// reading. If it fails, so will the first check, which reports why.
func (l Labs) Warm(ctx context.Context, first *course.Lesson) {
	for _, lesson := range append([]*course.Lesson{first}, first.Chapter.Lessons...) {
		if lesson.Project { // its starter imports nothing
			_ = l.Builder.Prebuild(ctx, Package(lesson, lesson.Starter.With(lesson.Reference)))
			return
		}
		if lesson.IsGo() {
			_ = l.Builder.Prebuild(ctx, Package(lesson, lesson.Starter))
			return
		}
	}
}

// executable compiles only what is not already linked into cplab.
func (l Labs) executable(ctx context.Context, lesson *course.Lesson, files course.Files) (runner.Executable, error) {
	switch {
	case lesson.Pack != nil:
		built, err := l.Builder.Build(ctx, Package(lesson, files), Package(lesson, lesson.Starter))
		if files.Equal(lesson.Starter) {
			built.Origin = runner.OriginStarter
		}
		return built, err
	case files.Equal(lesson.Starter):
		return runner.Linked(lesson.Dir(), runner.OriginStarter)
	case files.Equal(lesson.Reference):
		return runner.Linked(lesson.SolutionDir(), runner.OriginReference)
	}
	return l.Builder.Build(ctx, Package(lesson, files), Package(lesson, lesson.Starter))
}

// start puts a clean lab on session, with files as the lesson's editable ones. graded is
// the step that it is for, or nil for the story.
func (l Labs) start(ctx context.Context, slot *session.Session, lesson *course.Lesson, files course.Files, graded *course.Step) (*session.Lab, engine.Files, error) {
	options := session.Options{Parts: lesson.Parts, Kind: l.Kind, Local: l.Local, Chapter: lesson.Chapter.ID, Hidden: lesson.Chapter.Hidden, Patience: l.Patience}
	options.XDS.Envoy = graded == nil && l.EnvoyInStories || graded != nil && l.EnvoyInChecks
	if lesson.Project {
		if err := l.withProject(ctx, &options, lesson, files, graded); err != nil {
			return nil, engine.Files{}, err
		}
	} else if lesson.IsGo() {
		options.Code = sync.OnceValues(func() (runner.Executable, error) { return l.executable(ctx, lesson, files) })
	}
	named := fixtures(lesson.Fixtures)
	for name, content := range files.With(lesson.Given) {
		named[name] = engine.File{Path: path.Join(lesson.Dir(), name), Data: content}
	}
	lab, err := slot.Start(ctx, options, named)
	if err == nil {
		lab.Store.KeepHistory()
		lab.Feature(course.CommandsOf(lesson.Steps))
	}
	return lab, engine.Files{Lesson: named}, err
}

func fixtures(files course.Files) map[string]engine.File {
	named := map[string]engine.File{}
	for name, content := range files {
		named[name] = engine.File{Path: name, Data: content}
	}
	return named
}

// Free puts a chapter's free lab on session.
func (l Labs) Free(ctx context.Context, slot *session.Session, chapter *course.Chapter) error {
	files := engine.Files{Lesson: fixtures(chapter.FreeFixtures())}
	plane := xds.Options{Envoy: l.EnvoyInStories, Upstream: l.XDSUpstream}
	lab, err := slot.Start(ctx, session.Options{Parts: chapter.Parts, Kind: l.Kind, Local: l.Local, Chapter: chapter.ID, Hidden: chapter.Hidden, XDS: plane}, files.Lesson)
	if err == nil {
		err = lab.RunPods(ctx)
	}
	if err != nil {
		return err
	}
	lab.Feature(course.CommandsOf(chapter.Try))
	for _, action := range chapter.Setup {
		args, err := engine.Split(action.Command())
		if err == nil {
			_, err = lab.Do(ctx, args, files)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
