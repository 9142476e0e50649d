package runner

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/base/process"
	"github.com/cplab/cplab/internal/runner/confine"
	"github.com/cplab/cplab/lab/wire"
)

// Observer is told what a child does. Its functions must not call the Child.
type Observer struct {
	Changed func()
	Note    func(wire.Note)
	Printed func(line string)
	// Ended is called once, unless Stop is what ended the child.
	Ended func(reason error)
}

// Child is a running Executable.
type Child struct {
	process  *process.Process
	cell     *confine.Cell
	observer Observer
	output   *output
	ended    chan struct{}

	writeMu sync.Mutex
	calls   *os.File

	mu      sync.Mutex
	lastID  uint64
	pending map[uint64]chan wire.Message
	explain func() error // why the lab is ending it; nil if it ends by itself
	reason  error        // set before ended is closed
}

// raceVariable says where the race detector reports. Only a race build reads it, and
// without it a child's report would pass for the learner's output.
const raceVariable = "GORACE"

var errStopped = errors.New("the lab has stopped")

// Start runs executable in a folder of its own. If it is confined, ports are all that it
// may connect to. The child, and what it starts, end when this process does, however it ends.
func Start(executable Executable, ports []uint16, observer Observer) (_ *Child, err error) {
	cell, err := confine.NewCell()
	if err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	defer func() {
		if err != nil {
			cell.Close()
		}
	}()
	theirCalls, calls, err := os.Pipe()
	if err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	defer theirCalls.Close()
	messages, theirMessages, err := os.Pipe()
	if err != nil {
		_ = calls.Close()
		return nil, fault.Environment.Wrap(err)
	}
	defer theirMessages.Close()

	cmd := exec.Command(executable.Path)
	cmd.Dir, cmd.ExtraFiles = cell.Home(), []*os.File{theirCalls, theirMessages}
	// Nothing of the user's environment, so that a verdict cannot depend on it. A confined
	// child may be unable to reach its folder by an absolute path.
	cmd.Env = []string{programVariable + "=" + executable.Program, "TMPDIR=.", "HOME=."}
	if options := os.Getenv(raceVariable); options != "" {
		cmd.Env = append(cmd.Env, raceVariable+"="+options)
	}

	c := &Child{cell: cell, observer: observer, calls: calls, ended: make(chan struct{}), pending: map[uint64]chan wire.Message{}}
	c.output = &output{printed: observer.Printed, flooded: func() { c.end(syscall.SIGKILL, floodError) }}
	options := process.Options{Printed: c.output.add}
	if executable.Confined {
		options.Launch = func(cmd *exec.Cmd) error { return cell.Start(cmd, ports) }
	}
	c.mu.Lock() // so that a flood of output finds the process set
	defer c.mu.Unlock()
	if c.process, err = process.Start(cmd, options); err != nil {
		_, _ = calls.Close(), messages.Close()
		return nil, fault.Environment.Wrap(fmt.Errorf("start the code under study: %w", err))
	}
	go c.supervise(messages)
	return c, nil
}

func (c *Child) supervise(messages *os.File) {
	finishReading := process.Drain(messages, c.readMessages)
	ended, _ := c.process.Wait() // ended has the details
	finishReading()
	_ = c.calls.Close()
	c.cell.Close()

	c.mu.Lock()
	if c.explain != nil {
		c.reason = c.explain()
	} else {
		c.reason = crashError(ended, c.output.text())
	}
	c.mu.Unlock()
	if !errors.Is(c.reason, errStopped) {
		c.observer.Ended(c.reason)
	}
	close(c.ended)
}

// longestMessage keeps code that writes to the lab's pipe from using up cplab's memory.
const longestMessage = 128 << 20

func (c *Child) readMessages(messages io.Reader) {
	limited := &io.LimitedReader{R: messages}
	lines := bufio.NewReader(limited)
	for {
		limited.N = longestMessage
		var message wire.Message
		if wire.Receive(lines, &message, &message.Result) != nil {
			return
		}
		switch {
		case message.ID != 0:
			c.mu.Lock()
			reply := c.pending[message.ID]
			delete(c.pending, message.ID)
			c.mu.Unlock()
			if reply != nil {
				reply <- message
			}
		case message.Note != nil:
			c.observer.Note(*message.Note)
		default:
			c.observer.Changed()
		}
	}
}

// Call runs a method in the child. If the child ends first, the error says why.
func Call[P, R any](ctx context.Context, c *Child, method wire.Method[P, R], params P) (result R, err error) {
	encoded, err := json.Marshal(params)
	if err != nil {
		return result, err
	}
	reply := make(chan wire.Message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.pending[id] = reply
	c.mu.Unlock()

	// A child that has stopped reading must not block the caller past its deadline.
	go func() {
		c.writeMu.Lock()
		defer c.writeMu.Unlock()
		// This fails only if the child has ended, which the select below reports.
		_ = wire.Send(c.calls, wire.Call{ID: id, Method: string(method)}, encoded)
	}()

	select {
	case message := <-reply:
		if message.Error != "" {
			return result, errors.New(message.Error)
		}
		return result, json.Unmarshal(message.Result, &result)
	case <-c.ended:
		return result, c.reason
	case <-ctx.Done():
		return result, context.Cause(ctx)
	}
}

// PID is the child's process id.
func (c *Child) PID() int { return c.process.PID() }

// ForgiveOutput starts the allowance of output afresh, so that only code which
// prints without end exceeds it, however long a lab runs.
func (c *Child) ForgiveOutput() { c.output.forgive() }

// StopHung ends a child that has not answered within limit. The error says where
// in the exercise it was.
func (c *Child) StopHung(limit time.Duration) error {
	// On SIGQUIT a Go program prints every goroutine's stack, and exits.
	c.end(syscall.SIGQUIT, func() error { return hangError(limit, c.output.text()) })
	printing, cancel := patience.WithLimit(context.Background(), 2*time.Second, nil, c.PID())
	defer cancel()
	select {
	case <-c.ended:
	case <-printing.Done():
		c.Stop()
	}
	return c.reason
}

// Stop ends the child and every process that it started, and waits for that.
func (c *Child) Stop() {
	c.end(syscall.SIGKILL, func() error { return errStopped })
	<-c.ended
}

func (c *Child) end(signal syscall.Signal, explain func() error) {
	c.mu.Lock()
	if c.explain == nil {
		c.explain = explain
	}
	c.mu.Unlock()
	c.process.Signal(signal)
}
