package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// stuck is an exercise that starts a process and never returns, from init or from Version.
const stuck = `package exercise

import (
	"os/exec"
	"time"

	"github.com/cplab/cplab/lab/xdshost"
)

func hang() {
	_ = exec.Command("/bin/sleep", "100000").Start()
	time.Sleep(time.Hour)
}

func init() { %s }

func Version(xdshost.Resources) (string, error) {
	hang()
	return "", nil
}
`

// stage is a moment in a command's life, and how to tell that it has come.
type stage struct {
	name    string
	code    string // the learner's version.go, unless it is ""
	reached func(user) bool
}

func hasFile(pattern string) func(user) bool {
	return func(u user) bool { return len(u.runFiles(pattern)) > 0 }
}

func hasProcess(words string) func(user) bool {
	return func(u user) bool {
		return slices.ContainsFunc(processesUsing(u.dir), func(process string) bool { return strings.Contains(process, words) })
	}
}

// runFiles lists what matches pattern in the folders of the user's labs.
func (u user) runFiles(pattern string) []string {
	found, err := filepath.Glob(filepath.Join(u.dir, "cplab-[0-9]*", "*", pattern))
	check(u.t, err)
	return found
}

func TestNoEndingLeavesAnything(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	t.Parallel()
	const (
		lesson = "xds/unchanged-version"
		// hangUp closes the terminal, and leaves the signal to the kernel.
		hangUp = syscall.SIGHUP
	)
	var (
		starting  = stage{"starting", "", hasFile("etcd.sock")}
		compiling = stage{"compiling", fmt.Sprintf(stuck, ""), hasProcess("-trimpath")}
		inInit    = stage{"stuck in init", fmt.Sprintf(stuck, "hang()"), hasProcess("/bin/sleep")}
		inHook    = stage{"stuck in a hook", fmt.Sprintf(stuck, ""), hasProcess("/bin/sleep")}
	)
	for _, test := range []struct {
		command string
		stage   stage
		signal  syscall.Signal
	}{
		{"up crd", starting, syscall.SIGINT},
		{"up gateway", starting, syscall.SIGKILL},
		{"demo crd/stale-generation --step break", starting, hangUp},
		{"learn " + lesson, compiling, hangUp},
		{"check --watch " + lesson, compiling, syscall.SIGKILL},
		{"grade --only " + lesson, inHook, syscall.SIGTERM},
		{"check " + lesson, inInit, syscall.SIGKILL},
	} {
		t.Run(fmt.Sprintf("%s, %s, %s", test.command, test.stage.name, test.signal), func(t *testing.T) {
			u := newUser(t)
			u.run(binary, "init", "ws")
			if test.stage.code != "" {
				check(t, os.WriteFile(filepath.Join(u.dir, "ws/exercises", lesson, "version.go"), []byte(test.stage.code), 0o644))
			}
			tty := u.open(append([]string{"-C", "ws"}, strings.Fields(test.command)...)...)
			if !eventually(func() bool { return test.stage.reached(u) }) {
				t.Fatalf("it never got there:\n%s", tty.text())
			}
			if test.signal == hangUp {
				check(t, tty.pty.Close())
			} else {
				check(t, tty.process.Process.Signal(test.signal))
			}

			var left []string
			if !eventually(func() bool { left = processesUsing(u.dir); return len(left) == 0 }) {
				t.Fatalf("processes are left: %v", left)
			}
			_ = tty.process.Wait() // the exit code depends on the command
			if test.signal == syscall.SIGKILL {
				if len(u.runFiles("*")) == 0 {
					t.Error("kill -9 left nothing for the next start to clear")
				}
				u.run(binary, "-C", "ws", "grade", "--only", "xds/orphan-endpoints")
			}
			if left := u.runFiles("*"); len(left) > 0 {
				t.Errorf("files are left: %v", left)
			}
		})
	}
}

func TestNohupIsHonoured(t *testing.T) {
	u := newUser(t)
	lab := u.command("sh", "-c", `trap '' HUP; exec "$CPLAB" up xds`)
	output, err := lab.StdoutPipe()
	check(t, err)
	check(t, lab.Start())
	var ready string
	_, err = fmt.Fscanln(output, &ready)
	check(t, err)

	check(t, lab.Process.Signal(syscall.SIGHUP))
	u.run(binary, "do", "code", "restart")
	u.run(binary, "do", "code", "restart")
	check(t, lab.Process.Signal(syscall.SIGTERM))
	check(t, lab.Wait())
}
