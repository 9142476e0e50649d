package script

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/program"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
)

// Through returns the script of a project that ends with a stage.
func (s *Script) Through(stage string) *Script {
	return &Script{Lesson: s.Lesson.Through(stage), expressions: s.expressions}
}

// Program builds a project's files.
func (l Labs) Program(ctx context.Context, lesson *course.Lesson, files course.Files) (runner.Executable, error) {
	return l.program(ctx, lesson, Package(lesson, files), files)
}

func (l Labs) program(ctx context.Context, lesson *course.Lesson, code runner.Package, files course.Files) (runner.Executable, error) {
	built, err := l.Builder.Build(ctx, code, Package(lesson, lesson.Starter))
	if files.Equal(lesson.Reference) {
		built.Origin = runner.OriginReference
	}
	return built, err
}

// Suite returns what must be compiled to run a project's tests.
func Suite(lesson *course.Lesson, files course.Files) runner.Package {
	code := Package(lesson, files)
	for name, content := range files.With(lesson.Given) {
		if isTest(name) {
			code.Files[name] = content
		}
	}
	code.Tests = true
	return code
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// withProject makes a project's files the code under study. stage is nil for the story.
func (l Labs) withProject(ctx context.Context, options *session.Options, lesson *course.Lesson, files course.Files, stage *course.Step) error {
	code := Package(lesson, files)
	project := &program.Project{Files: map[string][]byte{}, Idle: course.Stage{}.Idle()}
	options.Kind, options.Local, options.Program = nil, false, &program.Options{Project: project, Quiet: program.DefaultQuiet}
	if stage != nil {
		project.Idle, options.Program.Quiet = stage.Idle(), 0
	}
	if stage != nil && stage.Suite {
		if !slices.ContainsFunc(files.With(lesson.Given).Names(), func(name string) bool { return isTest(name) && path.Dir(name) == "." }) {
			return i18n.Errorf("this stage runs the program's tests, and %s has none; add a file such as main_test.go", lesson.Dir())
		}
		code = Suite(lesson, files)
	}
	for name, content := range files.With(lesson.Given) {
		if path.Ext(name) != ".go" {
			project.Files[name] = content
		}
	}
	project.Build = func() (runner.Executable, error) { return l.program(ctx, lesson, code, files) }
	var err error
	project.Port, err = program.ReservePort()
	return err
}

// expect is eventually, for a whole program.
func (r *run) expect(ctx context.Context, action course.Action) (bool, error) {
	args, _ := engine.Split(action.Repeat) // Compile has checked it
	if len(args) > 0 {
		// The time that the command takes is not the program's idleness, and needs an end too.
		limit := r.step.Idle() + 2*r.lab.Patience()
		var cancel context.CancelFunc
		ctx, cancel = r.lab.WithPatience(ctx, limit, i18n.Errorf("it did not happen within %s", limit))
		defer cancel()
	}
	err := r.lab.Program.Expect(ctx, func() bool {
		if len(args) > 0 {
			_, _ = r.lab.Do(ctx, args, r.filesFor(action)) // the expression judges it
		}
		met, _ := r.holds(r.script.expressions[action.Eventually])
		return met
	})
	return err == nil, err
}

// ofProgram says what came of a wait for a whole program.
func (f *Failure) ofProgram(s *state.State) (lines []string) {
	if s.Program.Starts == 0 || f.Crashed {
		return nil
	}
	asked := strings.HasPrefix(f.Action.Repeat+f.After.Command(), "program get")
	switch {
	case asked:
		lines = append(lines, i18n.T("its last reply was %s", Code(s.Program.Reply.String())))
	case f.Action.Repeat != "":
		lines = append(lines, i18n.T("the lab kept running %s", Code(f.Action.Repeat)))
	}
	if f.Action.Eventually != "" && f.Err != nil {
		lines = append(lines, f.Err.Error())
	}
	return lines
}

var refusedBind = regexp.MustCompile(`listen tcp\d? (\S+): bind: (permission denied|operation not permitted)`)

// refusedPort is a line to follow a crash, if the confinement has kept the program from listening.
func refusedPort(p state.Program) string {
	match := refusedBind.FindStringSubmatch(strings.Join(p.Log, "\n"))
	switch {
	case match == nil:
		return ""
	case strings.HasSuffix(match[1], ":8080") && slices.ContainsFunc(p.Log, func(line string) bool { return strings.Contains(line, "metrics server") }):
		return "\n" + i18n.T("The lab refuses the port of controller-runtime's metrics server. Turn it off in the manager's options: %s", Code(`Metrics: metricsserver.Options{BindAddress: "0"}`))
	}
	return "\n" + i18n.T("It tried to listen on %s. In the lab a program may listen only on CPLAB_LISTEN, or on port 0.", Code(match[1]))
}

// asScenario returns a stage that is to be explored as it runs with no fault, which leaves a lab to look at.
func asScenario(stage course.Step) *course.Step {
	actions := []course.Action{{Do: "code start"}}
	for _, action := range stage.Run {
		// A scenario's settled waits, as its eventually does.
		action.Eventually, action.Settled = action.Eventually+action.Settled, ""
		if actions = append(actions, action); action.Command() != "" {
			actions = append(actions, course.Action{Do: "code rest"})
		}
	}
	for i := range actions {
		actions[i].Check = stage.Explore
	}
	stage.Run = actions
	return &stage
}
