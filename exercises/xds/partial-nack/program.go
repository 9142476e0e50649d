// Package exercise undoes what a client has applied of an update that it rejected.
package exercise

import (
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return xdshost.Program(xdshost.Hooks{Publish: Publish, OnReply: OnReply, ResendEndpoints: true})
}
