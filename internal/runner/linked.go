// Package runner builds the code under study, and runs it in a supervised child process.
package runner

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/runner/confine"
	"github.com/cplab/cplab/lab/host"
)

// Whose code an Executable runs.
const (
	OriginStarter   = "starter"
	OriginReference = "reference"
	OriginYours     = "yours"
	OriginLab       = "lab"
)

// programVariable tells an executable which of its programs to run.
const programVariable = "CPLAB_PROGRAM"

// Executable is a program that Start can run.
type Executable struct {
	Path    string
	Program string
	Origin  string
	// Confined is set for all that was not compiled into cplab itself.
	Confined bool
}

// Command returns what runs a whole program.
func (e Executable) Command() Command {
	return Command{Args: []string{e.Path}, Env: []string{programVariable + "=" + e.Program}, Confined: e.Confined}
}

// Linked returns a program that is compiled into this executable, and so needs
// no Go toolchain.
func Linked(program, origin string) (Executable, error) {
	self, err := os.Executable()
	return Executable{Path: self, Program: program, Origin: origin}, fault.Environment.Wrap(err)
}

// RunIfChild turns this process into one of programs, and never returns, if it
// was started from a Linked executable, or to confine another. Call it first in main
// and in TestMain.
func RunIfChild(programs map[string]func() host.Program) {
	confine.RunIfLauncher()
	name := os.Getenv(programVariable)
	if name == "" {
		return
	}
	program, ok := programs[name]
	if !ok {
		fmt.Fprintf(os.Stderr, "%s is not linked into this cplab; run: make generate\n", name)
		os.Exit(int(fault.Environment))
	}
	// This process has all of cplab's start-up heap, which by default its garbage could double.
	debug.SetGCPercent(30)
	host.Run(program())
}
