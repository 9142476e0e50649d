// Package exercise is a whole control plane's round, from a spec to a client and back.
package exercise

import (
	"github.com/cplab/cplab/lab/gatewayhost"
	"github.com/cplab/cplab/lab/host"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return gatewayhost.Program(gatewayhost.Hooks{Sync: Sync})
}
