// Package exercise is a controller whose API exposes a whole DeploymentSpec.
package exercise

import (
	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/host"
)

// Program hands the exercise to the lab.
func Program() host.Program {
	return controllerhost.Program(controllerhost.Hooks{Reconcile: Reconcile})
}
