package course

import "slices"

// Terms is how an assignment marks a lesson. The zero value is for one that is in none.
type Terms struct {
	Assigned bool
	// Weight is what the lesson is worth, or 0 for its own points.
	Weight float64
	// Shares divides the exercise's marks among some of its checks. With none, it is all or nothing.
	Shares map[string]float64
	// Hidden names the checks that students do not see until marks are released.
	Hidden []string
	// Unseen takes Hidden's place in the students' copy: it is the sum of those checks'
	// shares, or nil if none is hidden.
	Unseen *float64
}

// IsHomework reports whether the lesson is set for marks, and is not just practice.
func (l *Lesson) IsHomework() bool { return l.Terms.Assigned || l.Pack != nil }

// Provisional reports whether some of the lesson is judged only once it is handed in.
func (l *Lesson) Provisional() bool {
	return l.Sealed() && (len(l.Questions) > 0 || l.Terms.Unseen != nil)
}

// WithoutHidden returns the lesson as students run it: with no action of a hidden check.
func (l *Lesson) WithoutHidden() *Lesson {
	return l.rewriteChecks(l.Terms.Hidden, func(Action) []Action { return nil })
}

// Past returns the lesson with an exercise that goes on where checks would have stopped
// it. Their commands still run, since what follows may rest on them.
func (l *Lesson) Past(checks []string) *Lesson {
	return l.rewriteChecks(checks, func(action Action) []Action {
		if action.Command() == "" {
			return nil
		}
		return []Action{{Try: action.Command(), Line: action.Line}}
	})
}

func (l *Lesson) rewriteChecks(checks []string, replace func(Action) []Action) *Lesson {
	if len(checks) == 0 {
		return l
	}
	var rewrite func([]Action) []Action
	rewrite = func(actions []Action) (kept []Action) {
		for _, action := range actions {
			if slices.Contains(checks, action.Check) {
				kept = append(kept, replace(action)...)
			} else if action.Run = rewrite(action.Run); action.Each == nil || action.Run != nil {
				kept = append(kept, action)
			}
		}
		return kept
	}
	other := *l
	other.Steps = slices.Clone(l.Steps)
	for i, step := range other.Steps {
		other.Steps[i].Setup, other.Steps[i].Run = rewrite(step.Setup), rewrite(step.Run)
	}
	// A stage that is left with no check has nothing to say.
	other.Steps = slices.DeleteFunc(other.Steps, func(s Step) bool {
		return l.Project && s.Exercise && len(l.Stages()) > 1 && (len(s.Checks()) == 0 || slices.Contains(checks, s.Explore))
	})
	return &other
}
