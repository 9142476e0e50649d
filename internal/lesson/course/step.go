package course

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

// Whose files a step's lab runs.
const (
	CodeStarter   = "starter"
	CodeReference = "reference"
)

// What a step can need.
const (
	NeedsLocal = "local" // Kubernetes' own controllers, which a kind cluster has too
	NeedsKind  = "kind"  // a running Pod
	NeedsEnvoy = "envoy" // a real Envoy
)

var needs = []string{NeedsLocal, NeedsKind, NeedsEnvoy}

// Step is one thing to read, and then to watch.
type Step struct {
	ID string `yaml:"id"`
	// View is the picture to show, and what to focus it on, such as "xds EDS". It
	// defaults to the previous step's.
	View string `yaml:"view,omitempty"`
	// Fresh starts a clean lab with the "starter" or the "reference".
	Fresh string `yaml:"fresh,omitempty"`
	// Needs is one of the Needs constants, without which the step is skipped, or else "".
	Needs string `yaml:"needs,omitempty"`
	// Exercise starts a clean lab with the learner's files, and grades them.
	Exercise bool        `yaml:"exercise,omitempty"`
	Predict  *Prediction `yaml:"predict,omitempty"`
	Goal     *Goal       `yaml:"goal,omitempty"`
	// Vary gives the kind of each value that is drawn for the exercise: name, LOW..HIGH or A|B.
	Vary  map[string]string `yaml:"vary,omitempty"`
	Stage `yaml:",inline"`
	// Setup runs before Run, and is not listed for the learner.
	Setup []Action `yaml:"setup,omitempty"`
	Run   []Action `yaml:"run,omitempty"`
}

// Prediction is asked before a step. Its key is the run itself.
type Prediction struct {
	Choices []string `yaml:"choices"`
	// Observed is an expression that gives one of the choices after the step.
	Observed string `yaml:"observed"`
	// NoCode keeps an earlier step's code off its page.
	NoCode bool `yaml:"noCode,omitempty"`
}

// Action is a command or an expectation. Exactly one of its first five fields is
// set, unless it is a group. In a script, a bare string is a Do.
type Action struct {
	// Do is a command that must succeed, and Try one that need not.
	Do  string `yaml:"do,omitempty"`
	Try string `yaml:"try,omitempty"`
	// Settled must be true now. Eventually must become true. Never must stay false
	// from here to the end of the step.
	Settled    string `yaml:"settled,omitempty"`
	Eventually string `yaml:"eventually,omitempty"`
	Never      string `yaml:"never,omitempty"`

	// Repeat is a command that runs again and again, until Eventually is true.
	Repeat string `yaml:"repeat,omitempty"`

	// Check names the action in a verdict, and its section in the text.
	Check string `yaml:"check,omitempty"`
	// Hint is the hint that helps most when it fails.
	Hint string `yaml:"hint,omitempty"`

	// Each makes it a group, which repeats Run for each case: with Shuffle, in a drawn order.
	Each    []Values `yaml:"each,omitempty"`
	Shuffle bool     `yaml:"shuffle,omitempty"`
	Run     []Action `yaml:"run,omitempty"`

	// Values have been filled into the action, and Case is those of them that its groups gave.
	Values Values `yaml:"-"`
	Case   Values `yaml:"-"`
	Line   int    `yaml:"-"`
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (a *Action) UnmarshalYAML(node *yaml.Node) error {
	a.Line = node.Line
	if node.Kind == yaml.ScalarNode {
		a.Do = node.Value
		return nil
	}
	fields := []string{"do", "try", "settled", "eventually", "never", "repeat", "check", "hint", "each", "shuffle", "run"}
	for i := 0; i < len(node.Content); i += 2 {
		if key := node.Content[i]; !slices.Contains(fields, key.Value) {
			return textfile.AtLine(key, i18n.T("%q is none of %s; quote a command that has a colon", key.Value, strings.Join(fields, ", ")))
		}
	}
	type plain Action
	if err := node.Decode((*plain)(a)); err != nil {
		return err
	}
	if a.Repeat != "" && a.Eventually == "" {
		return textfile.AtLine(node, i18n.T("repeat goes with eventually"))
	}
	if a.Each != nil || a.Run != nil || a.Shuffle {
		if len(a.Each) == 0 || len(a.Run) == 0 || a.Command()+a.Expression()+a.Check+a.Hint != "" {
			return textfile.AtLine(node, i18n.T("a group has each, run and perhaps shuffle, and nothing else"))
		}
		return nil
	}
	if set := slices.DeleteFunc([]string{a.Do, a.Try, a.Settled, a.Eventually, a.Never}, func(s string) bool { return s == "" }); len(set) != 1 {
		return textfile.AtLine(node, i18n.T("an action needs exactly one of %s", strings.Join(fields[:5], ", ")))
	}
	return nil
}

// Command is the action's command line, or "" for an expectation.
func (a Action) Command() string { return a.Do + a.Try }

// Expression is the action's expression, or "" for a command.
func (a Action) Expression() string { return a.Settled + a.Eventually + a.Never }

// Actions lists all that the step does, with each group repeated for its cases.
func (s *Step) Actions() []Action { return expand(slices.Concat(s.Setup, s.Run), nil, nil, nil) }

// outline is Actions for a look at their checks and hints. It lists a group's actions once,
// unless those depend on the case, since every start of cplab validates every lesson.
func (s *Step) outline() []Action {
	var written []Action
	var add func([]Action)
	add = func(actions []Action) {
		for _, action := range actions {
			if add(action.Run); action.Each == nil {
				written = append(written, action)
			}
		}
	}
	add(s.Setup)
	add(s.Run)
	if slices.ContainsFunc(written, func(a Action) bool { return strings.Contains(a.Check+a.Hint, "${") }) {
		return s.Actions()
	}
	return written
}

// Commands lists the commands that the learner is shown.
func (s *Step) Commands() []string {
	var commands []string
	for _, action := range expand(s.Run, nil, nil, nil) {
		if command := action.Command() + action.Repeat; command != "" {
			commands = append(commands, command)
		}
	}
	return commands
}

// Checks lists the names of the step's checks, each once, in order.
func (s *Step) Checks() []string {
	if s.Explore != "" {
		return []string{s.Explore}
	}
	var names []string
	for _, action := range s.outline() {
		if action.Check != "" && !slices.Contains(names, action.Check) {
			names = append(names, action.Check)
		}
	}
	return names
}
