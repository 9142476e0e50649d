package runner

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/process"
	"github.com/cplab/cplab/internal/runner/confine"
)

// Command is a whole program to study, which knows nothing of the lab.
type Command struct {
	Args []string
	// Env is its environment, before the lab's own variables.
	Env []string
	// Confined keeps it to a folder of its own and the lab's ports, as an exercise is kept. Args[0]
	// must then be the path of an Executable. Otherwise it runs in this process's folder.
	Confined bool
	// Stdin is what it reads, and Stdout and Stderr get a copy of what it prints. Any may be nil.
	Stdin          *os.File
	Stdout, Stderr io.Writer
	// Launch, unless it is nil, takes the place of cmd.Start for a program that is not confined.
	Launch func(*exec.Cmd) error
}

// Check says at once why the command could not be started, if that can be told.
func (c Command) Check() error {
	_, err := exec.LookPath(c.Args[0])
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrDot), errors.Is(err, exec.ErrNotFound):
		return fault.Usage.Wrap(i18n.Errorf("there is no program %[1]s on PATH; for one in this folder, write ./%[1]s", c.Args[0]))
	}
	return fault.Usage.Wrap(i18n.Errorf("%s cannot be run: %w", c.Args[0], errors.Unwrap(err)))
}

// Link is how a program reaches its lab.
type Link struct {
	Kubeconfig []byte
	Env        []string
	// Ports are all that it may connect to, if it is confined.
	Ports []uint16
	// Listen is a port on which it may listen even so, and Files are then in its folder.
	Listen uint16
	Files  map[string][]byte
}

// Program is a running Command.
type Program struct {
	*process.Process
	home  string
	ended chan struct{}
	exit  *os.ProcessState // set before ended is closed
}

// otherCluster reports whether a variable would lead a client to the cluster that cplab itself
// runs in. Many clients prefer those to KUBECONFIG.
func otherCluster(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT", "KUBERNETES_MASTER"}, name)
}

// Start runs the command. printed gets each line of its output, from more than one goroutine.
// The program, and what it starts, end when this process does.
func (c Command) Start(link Link, printed func(line string)) (_ *Program, err error) {
	cell, err := confine.NewCell()
	if err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	defer func() {
		if err != nil {
			cell.Close()
		}
	}()
	kubeconfig := filepath.Join(cell.Home(), "kubeconfig")
	err = saveIn(cell.Home(), filepath.Base(kubeconfig), link.Kubeconfig, true)
	for name, content := range link.Files {
		err = errors.Join(err, saveIn(cell.Home(), name, append([]byte{}, content...), true))
	}
	if err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	defer theirs.Close()

	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Env = slices.Concat(slices.DeleteFunc(slices.Clone(c.Env), otherCluster), link.Env, []string{"KUBECONFIG=" + kubeconfig})
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	p := &Program{home: cell.Home(), ended: make(chan struct{})}
	p.Process, err = process.Start(cmd, process.Options{
		Printed: func(line string) {
			if printed(line); c.Stderr != nil {
				_, _ = io.WriteString(c.Stderr, line) // the log still has it
			}
		},
		Launch: func(cmd *exec.Cmd) error {
			if cmd.Stdout = theirs; !c.Confined {
				if c.Launch != nil {
					return c.Launch(cmd)
				}
				return cmd.Start()
			}
			cmd.Env = append(cmd.Env, "KUBECONFIG="+filepath.Base(kubeconfig), "TMPDIR=.", "HOME=.")
			cell.Listen = link.Listen
			return cell.Start(cmd, link.Ports)
		},
	})
	if err != nil {
		_ = stdout.Close()
		return nil, fault.Usage.Wrap(i18n.Errorf("%s cannot be run: %w", c.Args[0], err))
	}
	finish := process.Drain(stdout, func(from io.Reader) {
		if c.Stdout != nil {
			from = io.TeeReader(from, c.Stdout)
		}
		process.ReadLines(from, printed)
		_ = stdout.Close() // if its reader has gone, the program learns that as in any pipe
	})
	go func() {
		defer close(p.ended)
		p.exit, _ = p.Wait() // exit has the details
		finish()
		cell.Close()
	}()
	return p, nil
}

// Ended is closed once the program has ended, and all its output has been passed on.
func (p *Program) Ended() <-chan struct{} { return p.ended }

// Kill ends the program with no warning, and waits for that.
func (p *Program) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.ended
}

// ExitCode is as a shell would give it. The program must have ended.
func (p *Program) ExitCode() int {
	const bySignal = 128
	if status, _ := p.exit.Sys().(syscall.WaitStatus); status.Signaled() {
		return bySignal + int(status.Signal())
	}
	return p.exit.ExitCode()
}

// Reason says how the program ended. It is an ErrKilled if a signal from outside did that.
func (p *Program) Reason() error {
	reason := i18n.Errorf("the program has ended (%s)", p.exit)
	if process.KilledFromOutside(p.exit) {
		return fault.Environment.Wrap(killed{reason})
	}
	return reason
}
