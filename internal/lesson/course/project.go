package course

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/verdict"
)

// MainFile is where a project's program begins.
const MainFile = "main.go"

// stagePatience is above the longest wait of a client-go reflector before its first two relists.
const stagePatience = 5 * time.Second

// Stage is what an exercise step has besides, in a project.
type Stage struct {
	Points int `yaml:"points,omitempty"`
	// Hints are the ids of its own, gentlest first.
	Hints []string `yaml:"hints,omitempty"`
	// Reference names the files that the program has after it. None means all of them.
	Reference []string `yaml:"reference,omitempty"`
	// Patience replaces the usual time for which a program may be idle.
	Patience time.Duration `yaml:"patience,omitempty"`
	// Explore, unless it is "", makes the step a scenario, and is the name of its one check.
	Explore string `yaml:"explore,omitempty"`
	// Suite runs the program's tests in its place.
	Suite bool `yaml:"suite,omitempty"`
}

// Idle is how long a program may do nothing, before what it has not done counts against it.
func (s Stage) Idle() time.Duration { return cmp.Or(s.Patience, stagePatience) }

// Stages lists the graded steps. A lesson that is no project has at most one.
func (l *Lesson) Stages() []Step {
	if first := slices.IndexFunc(l.Steps, func(s Step) bool { return s.Exercise }); first >= 0 {
		return l.Steps[first:]
	}
	return nil
}

// StageIDs lists the ids of the Stages.
func (l *Lesson) StageIDs() (ids []string) {
	for _, stage := range l.Stages() {
		ids = append(ids, stage.ID)
	}
	return ids
}

// Checks lists the names of the checks of every stage.
func (l *Lesson) Checks() (names []string) {
	for _, stage := range l.Stages() {
		names = append(names, stage.Checks()...)
	}
	return names
}

// StageOf returns the id of the stage that has a check, or "".
func (l *Lesson) StageOf(check string) string {
	for _, stage := range l.Stages() {
		if slices.Contains(stage.Checks(), check) {
			return stage.ID
		}
	}
	return ""
}

// Through returns a project as if it ended with a stage, and with the reference that it has then.
// Any other lesson, and any other id, gives the whole.
func (l *Lesson) Through(stage string) *Lesson {
	last := slices.IndexFunc(l.Steps, func(s Step) bool { return s.Exercise && s.ID == stage })
	if !l.Project || last < 0 {
		return l
	}
	part := *l
	part.Steps, part.Reference = l.Steps[:last+1], l.references[stage]
	return &part
}

// AtStage is Through, for an id that a user has typed. It leaves out the questions, which come after every stage.
func (l *Lesson) AtStage(stage string) (*Lesson, error) {
	if !l.Project {
		return nil, fault.Usage.Wrap(i18n.Errorf("%s is not a project, and has no stages", l.ID))
	}
	if !slices.Contains(l.StageIDs(), stage) {
		return nil, fault.Unknown(i18n.T("stage"), stage, l.StageIDs())
	}
	part := l.Through(stage)
	part.Questions, part.Answers = nil, nil
	return part, nil
}

// Finished returns the stages of a project that checks show to be done, which are its first ones.
func (l *Lesson) Finished(checks []verdict.Check) []Step {
	stages := l.Stages()
	for i, stage := range stages {
		reached := slices.ContainsFunc(checks, func(c verdict.Check) bool { return c.Stage == stage.ID })
		if !reached || slices.ContainsFunc(checks, func(c verdict.Check) bool { return c.Stage == stage.ID && c.Status != verdict.Passed }) {
			return stages[:i]
		}
	}
	return stages
}

// PointsOf is what some of a project's stages are worth.
func PointsOf(stages []Step) (points int) {
	for _, stage := range stages {
		points += cmp.Or(stage.Points, 1)
	}
	return points
}

// SolutionCommand is what shows the reference.
func (l *Lesson) SolutionCommand() string {
	if l.Project {
		return "cplab solution " + l.ID + " --stage " + l.Exercise().ID
	}
	return "cplab solution " + l.ID
}

// Hints lists the exercise's hints in the learner's language, gentlest first.
func (l *Lesson) Hints() (hints []Section) {
	text := l.Texts.Local()
	if !l.Project {
		return text.Hints()
	}
	for _, id := range l.Exercise().Hints {
		if hint := text.Section(SectionHint, id); hint.Line != 0 {
			hints = append(hints, hint)
		}
	}
	return hints
}

// loadProject completes the reference from the solution's folder, and works back from it to each stage's.
func (l *Lesson) loadProject(solution Files) error {
	if l.Sealed() {
		return nil
	}
	for name, content := range solution {
		if l.Owns(name) {
			l.Reference[name] = content
		}
	}
	l.references = map[string]Files{}
	latest := l.Reference
	for _, stage := range slices.Backward(l.Stages()) {
		dir := path.Join(l.SolutionDir(), "testdata", "stages", stage.ID)
		own, err := ReadFiles(l.tree, dir)
		if err != nil {
			return err
		}
		latest = latest.With(own)
		names := stage.Reference
		if len(names) == 0 {
			names = l.Reference.Names()
		}
		files := l.Starter.With(nil)
		for _, name := range names {
			if files[name] = latest[name]; files[name] == nil {
				return l.Errorf(0, "stage %s: its reference %s is neither in %s nor in a later stage", stage.ID, name, dir)
			}
		}
		l.references[stage.ID] = files
	}
	return nil
}

func (l *Lesson) validateProject() error {
	var problems []error
	wrong := func(is bool, format string, args ...any) {
		if is {
			problems = append(problems, l.Errorf(0, format, args...))
		}
	}
	for _, step := range l.Steps {
		staged := step.Points != 0 || step.Hints != nil || step.Reference != nil || step.Patience != 0 || step.Explore != "" || step.Suite
		wrong(staged && (!l.Project || !step.Exercise), "step %s: only a project's stage has points, hints, reference, patience, explore or suite", step.ID)
		wrong(step.Points < 0 || step.Patience < 0, "step %s: points and patience cannot be negative", step.ID)
		for _, action := range step.outline() {
			wrong(action.Repeat != "" && (!l.Project || step.Explore != ""), "step %s: repeat is for a project, and not for its scenario", step.ID)
			wrong(step.Explore != "" && action.Check != "", "stage %s: explore names its one check", step.ID)
		}
		for _, hint := range step.Hints {
			wrong(!l.Sealed() && l.Texts[i18n.English].Section(SectionHint, hint).Line == 0, "the text has no hint %s", hint)
		}
	}
	if !l.Project {
		return errors.Join(problems...)
	}
	wrong(!slices.Contains(l.Editable, MainFile) || l.Given[ProgramFile] != nil, "a project has %s among its files, and no %s", MainFile, ProgramFile)
	wrong(len(l.Parts) != 1 || l.Parts[0] != "cluster" && l.Parts[0] != "xds", "a project's parts are [cluster] or [xds], and not [%s]", strings.Join(l.Parts, ", "))
	wrong(l.Exercise() != nil && !l.Through(l.Exercise().ID).Reference.Equal(l.Reference), "the last stage's reference is the finished program")
	checks := l.Checks()
	for i, check := range checks {
		wrong(slices.Contains(checks[:i], check), "the check %s is in two stages", check)
	}
	return errors.Join(problems...)
}
