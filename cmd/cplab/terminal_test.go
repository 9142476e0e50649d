package main_test

import (
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// user is someone with a folder, and as many terminals as they need.
type user struct {
	t      *testing.T
	dir    string
	editor string
}

func newUser(t *testing.T) user {
	t.Helper()
	t.Parallel()
	dir, remove, err := shortTempDir()
	check(t, err)
	t.Cleanup(remove)
	return user{t: t, dir: dir}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (u user) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(u.t.Context(), program, args...)
	command.Dir = u.dir
	command.Env = append([]string{"TMPDIR=" + u.dir, "HOME=" + u.dir, "TERM=screen", "VISUAL=" + u.editor}, environment...)
	return command
}

func (u user) run(program string, args ...string) string {
	u.t.Helper()
	output, err := u.command(program, args...).CombinedOutput()
	if err != nil {
		u.t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}

// terminal is cplab on a real pseudo-terminal, whose screen an emulator keeps.
type terminal struct {
	t       *testing.T
	process *exec.Cmd
	pty     *os.File
	cooked  *term.State // the terminal's modes before cplab ran
	drawn   chan struct{}
	ended   chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
}

func (u user) open(args ...string) *terminal {
	u.t.Helper()
	// Every new terminal has the same modes, so an unused one shows what they were.
	master, slave, err := pty.Open()
	check(u.t, err)
	defer master.Close()
	defer slave.Close()
	cooked, err := term.GetState(int(slave.Fd()))
	check(u.t, err)

	tty := &terminal{
		t: u.t, process: u.command(binary, args...), cooked: cooked, screen: vt.NewEmulator(80, 24),
		drawn: make(chan struct{}, 1), ended: make(chan struct{}),
	}
	tty.pty, err = pty.StartWithSize(tty.process, &pty.Winsize{Cols: 80, Rows: 24})
	check(u.t, err)
	// Package pty leaves it blocking, and then Close would wait for the next Read to return.
	check(u.t, syscall.SetNonblock(int(tty.pty.Fd()), true))
	u.t.Cleanup(func() { _ = tty.pty.Close() })
	go func() { _, _ = io.Copy(tty.pty, tty.screen) }() // its replies to queries
	go tty.read()
	return tty
}

func (tty *terminal) read() {
	defer close(tty.ended)
	for buffer := make([]byte, 1<<16); ; {
		n, err := tty.pty.Read(buffer)
		if err != nil {
			return
		}
		tty.mu.Lock()
		_, _ = tty.screen.Write(buffer[:n])
		tty.mu.Unlock()
		select {
		case tty.drawn <- struct{}{}:
		default:
		}
	}
}

func (tty *terminal) text() string {
	tty.mu.Lock()
	defer tty.mu.Unlock()
	return tty.screen.String()
}

// see waits until the screen has every text at once, and the lesson is not busy.
func (tty *terminal) see(texts ...string) {
	tty.t.Helper()
	for deadline, ended := time.After(patience), false; ; {
		screen, missing := tty.text(), ""
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				missing = text
			}
		}
		if missing == "" && !busy.MatchString(screen) {
			return
		}
		if ended {
			tty.t.Fatalf("the screen never showed %q:\n%s", missing, screen)
		}
		select {
		case <-tty.drawn:
		case <-tty.ended:
			ended = true
		case <-deadline:
			ended = true
		}
	}
}

// press types keys, and then waits to see texts.
func (tty *terminal) press(keys string, texts ...string) {
	tty.t.Helper()
	_, err := tty.pty.WriteString(keys)
	check(tty.t, err)
	tty.see(texts...)
}

func (tty *terminal) resize(columns, rows int) {
	tty.t.Helper()
	tty.mu.Lock()
	defer tty.mu.Unlock()
	tty.screen.Resize(columns, rows)
	check(tty.t, pty.Setsize(tty.pty, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}))
}

// exitsCleanly waits for exit code 0, and checks that the terminal is as it was.
func (tty *terminal) exitsCleanly() {
	tty.t.Helper()
	if err := tty.process.Wait(); err != nil {
		tty.t.Fatalf("%v:\n%s", err, tty.text())
	}
	<-tty.ended
	modes, err := term.GetState(int(tty.pty.Fd()))
	check(tty.t, err)
	if !reflect.DeepEqual(modes, tty.cooked) {
		tty.t.Error("the terminal was left in raw mode")
	}
	if tty.screen.IsAltScreen() {
		tty.t.Error("the terminal was left on its alternate screen")
	}
}
