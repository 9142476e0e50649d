package runner

import (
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
	process  *exec.Cmd
	group    group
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
	var ours, theirs [3]*os.File // calls, messages, output
	for i := range ours {
		r, w, err := os.Pipe()
		if err != nil {
			closeAll(ours[:i])
			closeAll(theirs[:i])
			return nil, fault.Environment.Wrap(err)
		}
		if ours[i], theirs[i] = r, w; i == 0 {
			ours[i], theirs[i] = w, r
		}
	}
	defer closeAll(theirs[:])

	process := exec.CommandContext(context.Background(), executable.Path) // admit needs a context
	process.Dir = cell.Home()
	// Nothing of the user's environment, so that a verdict cannot depend on it. A confined
	// child may be unable to reach its folder by an absolute path.
	process.Env = []string{programVariable + "=" + executable.Program, "TMPDIR=.", "HOME=."}
	if options := os.Getenv(raceVariable); options != "" {
		process.Env = append(process.Env, raceVariable+"="+options)
	}
	process.ExtraFiles = theirs[:2]
	process.Stdout, process.Stderr = theirs[2], theirs[2]
	group, err := startGroup()
	if err == nil {
		group.admit(process)
		if executable.Confined {
			err = cell.Start(process, ports)
		} else {
			err = process.Start()
		}
		if err != nil {
			group.end()
		}
	}
	if err != nil {
		closeAll(ours[:])
		return nil, fault.Environment.Wrap(fmt.Errorf("start the code under study: %w", err))
	}

	c := &Child{
		process: process, group: group, cell: cell, observer: observer, calls: ours[0],
		ended: make(chan struct{}), pending: map[uint64]chan wire.Message{},
	}
	c.output = &output{printed: observer.Printed, flooded: func() { c.end(syscall.SIGKILL, floodError) }}
	go c.supervise(ours[1], ours[2])
	return c, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

func (c *Child) supervise(messages, output *os.File) {
	var readers sync.WaitGroup
	readers.Go(func() { c.readMessages(messages) })
	readers.Go(func() { c.output.read(output) })

	_ = c.process.Wait() // ProcessState has the details
	c.group.end()
	// A process that left the group could keep these pipes open for ever.
	for _, pipe := range []*os.File{messages, output} {
		_ = pipe.SetReadDeadline(time.Now().Add(2 * time.Second))
	}
	readers.Wait()
	closeAll([]*os.File{c.calls, messages, output})
	c.cell.Close()

	c.mu.Lock()
	if c.explain != nil {
		c.reason = c.explain()
	} else {
		c.reason = crashError(c.process.ProcessState, c.output.text())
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
	decoder := json.NewDecoder(limited)
	for {
		limited.N = longestMessage
		var message wire.Message
		if decoder.Decode(&message) != nil {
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
		_ = json.NewEncoder(c.calls).Encode(wire.Call{ID: id, Method: string(method), Params: encoded})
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
func (c *Child) PID() int { return c.process.Process.Pid }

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
	_ = c.process.Process.Signal(signal) // it may have ended already
}
