// Package process is the one way in which cplab starts, logs and ends an outside program.
// A process, and all that it starts, ends when cplab does, however that ends.
package process

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// LongestLine is the most that Options.Printed is given at once.
const LongestLine = 1024

// Options says how a process is supervised.
type Options struct {
	// Printed gets each line of its stdout and stderr, newline included, one at a time. A long
	// line comes in pieces, and only the last ends in a newline.
	Printed func(line string)
	// Launch takes the place of cmd.Start, unless it is nil.
	Launch func(*exec.Cmd) error
}

// Process is a running program. It is safe for concurrent use.
type Process struct {
	cmd   *exec.Cmd
	ended chan struct{}
	err   error // cmd.Wait's; set before ended is closed
}

// Start starts cmd in a process group of its own. cmd must have no Stdout or Stderr.
func Start(cmd *exec.Cmd, options Options) (*Process, error) {
	output, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd.Stdout, cmd.Stderr = theirs, theirs
	launch := options.Launch
	if launch == nil {
		launch = (*exec.Cmd).Start
	}
	members, err := startGroup()
	if err == nil {
		members.admit(cmd)
		if err = launch(cmd); err != nil {
			members.end()
		}
	}
	if err != nil {
		_ = output.Close()
		return nil, err
	}

	p := &Process{cmd: cmd, ended: make(chan struct{})}
	go func() {
		defer close(p.ended)
		finish := Drain(output, func(from io.Reader) { ReadLines(from, options.Printed) })
		p.err = cmd.Wait()
		members.end()
		finish()
	}()
	return p, nil
}

// Drain runs read on a pipe from a process. Call finish once the process has ended: it waits for
// read, but not for ever, since a process that has left its group could hold the pipe open.
func Drain(pipe *os.File, read func(io.Reader)) (finish func()) {
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		read(pipe)
	}()
	return func() {
		_ = pipe.SetReadDeadline(time.Now().Add(2 * time.Second))
		<-drained
		_ = pipe.Close()
	}
}

// ReadLines passes on what it reads as Options.Printed wants it, until the first error.
func ReadLines(from io.Reader, printed func(string)) {
	reader := bufio.NewReaderSize(from, LongestLine)
	for {
		line, err := reader.ReadSlice('\n')
		if len(line) > 0 {
			printed(string(line))
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
	}
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal to the process alone, unless it has ended.
func (p *Process) Signal(signal syscall.Signal) { _ = p.cmd.Process.Signal(signal) }

// Wait returns once the process and its group have ended, and all its output has been
// passed on. The error is that of exec.Cmd's Wait.
func (p *Process) Wait() (*os.ProcessState, error) {
	<-p.ended
	return p.cmd.ProcessState, p.err
}

// KilledFromOutside reports whether a process was ended by one of the signals that a user, or
// the out-of-memory killer, sends. Its supervisor knows whether it sent that itself.
func KilledFromOutside(ended *os.ProcessState) bool {
	status, _ := ended.Sys().(syscall.WaitStatus)
	return status.Signaled() && slices.Contains([]syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}, status.Signal())
}
