package explore

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/state"
)

// Format is that of the scenario files that this cplab reads.
const Format = 1

// Workload is a scenario as it is written.
type Workload struct {
	Format int `yaml:"format"`
	// Setup runs before the program starts.
	Setup []course.Action `yaml:"setup"`
	Steps []course.Action `yaml:"steps"`
	// Ignore lists what is not compared, as KIND or KIND.FIELD.
	Ignore []string `yaml:"ignore"`
}

// Scenario is a workload whose commands and expectations are known to be valid.
type Scenario struct {
	name   string
	files  engine.Files
	setup  []step
	steps  []step // the first starts the program
	ignore []string
}

// step is a command, and the expectations that follow it.
type step struct {
	course.Action
	args   []string
	expect []expectation
}

type expectation struct {
	course.Action
	script.Condition
}

// Load reads a scenario, whose files are named relative to it.
func Load(name string) (*Scenario, error) {
	file, err := engine.Files{Dir: "."}.Read(name)
	if err != nil {
		return nil, err
	}
	var w Workload
	unknown, err := textfile.DecodeKnown(name, file.Data, &w)
	switch {
	case w.Format > Format:
		return nil, fault.Usage.Wrap(i18n.Errorf("%s was made by a newer cplab (format %d; this one reads up to %d); update cplab", name, w.Format, Format))
	case len(unknown) > 0 || err != nil:
		return nil, errors.Join(append(unknown, err)...)
	case w.Format < 1:
		return nil, textfile.Errorf(name, 1, "%s", i18n.T("a scenario begins with format: 1, and has setup and steps"))
	}
	return Compile(name, w, engine.Files{Dir: filepath.Dir(name)})
}

// Compile validates a workload. name is what errors call it, and its commands may name files.
func Compile(name string, w Workload, files engine.Files) (*Scenario, error) {
	s := &Scenario{name: name, files: files, ignore: w.Ignore, steps: []step{{Action: course.Action{Do: "code restart"}, args: []string{"code", "restart"}}}}
	var problems []error
	add := func(to *[]step, actions []course.Action) {
		for _, action := range (&course.Step{Run: actions}).Actions() {
			if err := addAction(to, action); err != nil {
				problems = append(problems, textfile.Errorf(name, action.Line, "%w", err))
			}
		}
	}
	add(&s.setup, w.Setup)
	add(&s.steps, w.Steps)
	for _, setup := range s.setup {
		for _, e := range setup.expect {
			problems = append(problems, textfile.Errorf(name, e.Line, "%w", errExpectsInSetup()))
		}
	}
	if len(w.Steps) == 0 {
		problems = append(problems, textfile.Errorf(name, 0, "%s", i18n.T("the scenario has no steps; add some, such as: object create kettle/blue spec.litres=1")))
	}
	return s, errors.Join(problems...)
}

// parts are those of each lab. The control plane is a process of its own, and a quarter of the
// cost of a run, so it is there only for a scenario that uses it.
func (s *Scenario) parts() []string {
	commands := session.Commands()
	usesXDS := func(step step) bool {
		for cmd, _, _ := commands.Find(step.args); cmd != nil; cmd = cmd.Parent() {
			if slices.Contains(slices.Collect(maps.Values(cmd.Annotations)), state.PartXDS) { // by engine.Needs
				return true
			}
		}
		return slices.ContainsFunc(step.expect, func(e expectation) bool { return e.Reads()&state.ShareXDS != 0 })
	}
	if slices.ContainsFunc(slices.Concat(s.setup, s.steps), usesXDS) {
		return []string{state.PartXDS, state.PartCluster}
	}
	return []string{state.PartCluster}
}

func errExpectsInSetup() error {
	return i18n.Errorf("setup runs before the program starts, so it takes only commands; move this to steps")
}

func addAction(steps *[]step, action course.Action) error {
	if action.Command() != "" {
		args, err := engine.Split(action.Command())
		if err != nil {
			return err
		}
		*steps = append(*steps, step{Action: action, args: args})
		return session.Validate(args)
	}
	condition, err := script.CompileCondition(action.Expression())
	if err != nil {
		return err
	}
	if len(*steps) == 0 {
		return errExpectsInSetup()
	}
	last := &(*steps)[len(*steps)-1]
	last.expect = append(last.expect, expectation{action, condition})
	return nil
}
