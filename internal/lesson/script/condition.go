package script

import (
	"github.com/google/cel-go/cel"

	"github.com/cplab/cplab/internal/model/state"
)

// Condition is an expectation outside a lesson, such as a scenario's.
type Condition struct{ expression expression }

// CompileCondition checks that source is a valid expression that is true or false.
func CompileCondition(source string) (Condition, error) {
	compiled, err := compile(source, cel.BoolType)
	return Condition{compiled}, err
}

// Holds is false, with the reason, where the state lacks what the condition names.
func (c Condition) Holds(s *state.State) (bool, error) { return c.expression.holds(s) }

// Reads is the shares of the state that it depends on.
func (c Condition) Reads() state.Share { return c.expression.reads }
