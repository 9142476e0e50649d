package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/control"
)

// bench is a scratch folder, and the built cplab that is measured in it.
type bench struct {
	ctx      context.Context
	rounds   int
	checkout string
	dir      string
	course   *course.Course
	lab      *control.Client // the up or demo that runs in dir

	envtestRun time.Duration // the median of editing and running the peer's test, once known
}

func newBench(ctx context.Context, rounds int) (b *bench, err error) {
	b = &bench{ctx: ctx, rounds: rounds}
	if b.checkout, err = os.Getwd(); err != nil {
		return nil, err
	}
	if _, err := os.Stat(b.program()); err != nil {
		return nil, fmt.Errorf("%w; run make bench in the checkout", err)
	}
	if b.course, err = course.Load(os.DirFS(b.checkout)); err != nil {
		return nil, err
	}
	if b.dir, err = os.MkdirTemp("/tmp", "cplbench"); err != nil {
		return nil, err
	}
	// This keeps the labs apart from any that the user is running.
	if err := os.Setenv("TMPDIR", b.dir); err != nil {
		return nil, err
	}
	b.lab, err = control.Dial("")
	return b, err
}

func (b *bench) close() { _ = os.RemoveAll(b.dir) }

func (b *bench) program() string { return filepath.Join(b.checkout, "bin", "cplab") }

func (b *bench) command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "LC_ALL=C.UTF-8", "TERM=screen")
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

func (b *bench) cplab(args ...string) *exec.Cmd { return b.command(b.dir, b.program(), args...) }

func (b *bench) do(args ...string) error {
	_, err := b.lab.Do(b.ctx, control.Command{Args: args, Dir: b.checkout})
	return err
}

// timed runs cmd to its end, which must be a success.
func timed(cmd *exec.Cmd) (took time.Duration, stdout []byte, err error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	began := time.Now()
	if stdout, err = cmd.Output(); err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", cmd, err, stdout, &stderr)
	}
	return time.Since(began), stdout, err
}

// launch starts cmd, and returns what it prints.
func launch(cmd *exec.Cmd) (*bufio.Reader, error) {
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return bufio.NewReader(stdout), cmd.Start()
}

func awaitLine(output *bufio.Reader, want string) error {
	var printed strings.Builder
	for {
		line, err := output.ReadString('\n')
		if printed.WriteString(line); err != nil {
			return fmt.Errorf("the program ended before it printed %q:\n%s", want, &printed)
		}
		if strings.TrimSpace(line) == want {
			return nil
		}
	}
}

func end(cmd *exec.Cmd) {
	_ = cmd.Process.Signal(syscall.SIGTERM)
	_ = cmd.Wait()
}

// onTerminal starts cmd on a terminal of 160 by 48, and returns its keyboard.
func onTerminal(cmd *exec.Cmd) (io.Writer, error) {
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 160, Rows: 48})
	if err != nil {
		return nil, err
	}
	go func() {
		defer terminal.Close()
		_, _ = io.Copy(io.Discard, terminal)
	}()
	return terminal, nil
}

// poll waits for another process, which gives no notice.
func (b *bench) poll(done func() (bool, error)) error {
	deadline := time.After(2 * time.Minute)
	for tick := time.Tick(20 * time.Millisecond); ; {
		finished, err := done()
		if finished {
			return err
		}
		select {
		case <-tick:
		case <-deadline:
			return errors.Join(errors.New("gave up waiting"), err)
		case <-b.ctx.Done():
			return b.ctx.Err()
		}
	}
}
