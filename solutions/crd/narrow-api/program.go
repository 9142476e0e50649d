// Package exercise has nothing to mend: this lesson is graded by its questions.
package exercise

import (
	starter "github.com/cplab/cplab/exercises/crd/narrow-api"
	"github.com/cplab/cplab/lab/host"
)

// Program is the controller that the lesson shows.
func Program() host.Program { return starter.Program() }
