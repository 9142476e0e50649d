// Package exercise registers GatewayInstances, under a finalizer.
package exercise

import (
	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/host"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return controllerhost.Program(controllerhost.Hooks{Reconcile: Reconcile})
}
