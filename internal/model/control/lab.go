// Package control is how anything outside a running lab reaches it: an interface,
// served on a socket that only this user can open.
package control

import (
	"context"

	"github.com/cplab/cplab/internal/model/state"
)

// Lab is a running lab, in this process or another.
type Lab interface {
	// State returns the state, as soon as its revision is not seen.
	State(ctx context.Context, seen int64) (*state.State, error)
	// Do runs a lab command, and returns what it printed even if it failed.
	Do(ctx context.Context, command Command) (string, error)
	// Complete lists what the last of a command's arguments could become.
	Complete(ctx context.Context, command Command) ([]string, error)
	// Detail returns the full message of an event.
	Detail(ctx context.Context, seq int64) (string, error)
	// Env says how other programs reach the lab's parts.
	Env(ctx context.Context) (Env, error)
}

// Command is a lab command.
type Command struct {
	Args []string `json:"args"`
	// Dir is the caller's folder, against which file names resolve.
	Dir string `json:"dir"`
}

// Env is where a lab's parts are. If it has no cluster, there is no file at
// Kubeconfig; if it has no control plane, XDS is "".
type Env struct {
	Kubeconfig string `json:"kubeconfig"`
	XDS        string `json:"xds"`
}
