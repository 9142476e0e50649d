package main_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The tests in this file check a right answer on a machine that misbehaves.

// solved returns a user whose workspace has the reference of a lesson.
func solved(t *testing.T, lesson string) user {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	u := newUser(t)
	u.run(binary, "init", "ws")
	u.run(binary, "-C", "ws", "solution", lesson, "--apply")
	return u
}

// begin starts a command, and returns what it will print.
func (u user) begin(program string, args ...string) (*exec.Cmd, *bytes.Buffer) {
	var output bytes.Buffer
	command := u.command(program, args...)
	command.Stdout, command.Stderr = &output, &output
	check(u.t, command.Start())
	return command, &output
}

// child returns the process id of the code under study, or 0.
func (u user) child() int {
	folders, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range folders {
		if folder, _ := os.Readlink(link); strings.HasPrefix(folder, u.dir+"/") && strings.HasSuffix(folder, "/home") {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(link)))
			return pid
		}
	}
	return 0
}

// killChildren kills each child of a check as it appears, up to a number, and returns the check's result.
func (u user) killChildren(lesson string, most int) (exit int, printed string, killed []int) {
	command, output := u.begin(binary, "-C", "ws", "check", lesson)
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for len(ended) == 0 && len(killed) < most {
		if pid := u.child(); pid != 0 && !slices.Contains(killed, pid) && syscall.Kill(pid, syscall.SIGKILL) == nil {
			killed = append(killed, pid)
		}
	}
	<-ended
	return command.ProcessState.ExitCode(), output.String(), killed
}

func TestAKilledChildIsNoWrongAnswer(t *testing.T) {
	const lesson = "xds/orphan-endpoints"
	u := solved(t, lesson)
	if exit, printed, killed := u.killChildren(lesson, 1); exit != 0 || len(killed) != 1 {
		t.Errorf("after the kill of %v, exit code %d:\n%s", killed, exit, printed)
	}
	// On a busy machine a child may finish before it is found, and then the check passes.
	exit, printed, killed := u.killChildren(lesson, 100)
	if named := exit == 3 && strings.Contains(printed, "something outside cplab killed"); !named && exit != 0 || strings.Contains(printed, "os.Exit") {
		t.Errorf("after the kill of %v, exit code %d:\n%s", killed, exit, printed)
	}
}

func TestTimeWithoutRunningDoesNotCount(t *testing.T) {
	const lesson = "crd/first-reconcile"
	u := solved(t, lesson)
	dir, remove, err := shortTempDir()
	check(t, err)
	t.Cleanup(remove)

	// One check has its child stopped, and the other itself as well, as by a closed lid.
	var stopped []int
	checks := map[*exec.Cmd]*bytes.Buffer{}
	for _, who := range []user{{t: t, dir: dir}, u} {
		command, output := who.begin(binary, "-C", filepath.Join(u.dir, "ws"), "check", lesson)
		checks[command] = output
		var child int
		if !eventually(func() bool { child = who.child(); return child != 0 }) {
			t.Fatal("no child started")
		}
		if stopped = append(stopped, child); who == u {
			stopped = append(stopped, command.Process.Pid)
		}
		for _, pid := range stopped {
			check(t, syscall.Kill(pid, syscall.SIGSTOP))
		}
	}
	<-time.After(17 * time.Second) // the pause under test, which is past the lab's deadline
	for _, pid := range stopped {
		check(t, syscall.Kill(pid, syscall.SIGCONT))
	}
	for command, output := range checks {
		if err := command.Wait(); err != nil {
			t.Errorf("%v:\n%s", err, output)
		}
	}
}

func TestALabNeedsLittleRoom(t *testing.T) {
	const lesson = "crd/first-reconcile"
	u := solved(t, lesson)
	// No file may pass 8 MB, or 4 MB where the shell counts blocks of 512 bytes.
	u.run("sh", "-c", "ulimit -v 4000000 && ulimit -f 8192 && exec cplab -C ws check "+lesson)

	// With less than etcd needs, the cause is named.
	command, output := u.begin("sh", "-c", "ulimit -f 200 && exec cplab -C ws check "+lesson)
	if _ = command.Wait(); command.ProcessState.ExitCode() != 3 || !strings.Contains(output.String(), "set TMPDIR") || strings.Contains(output.String(), "goroutine") {
		t.Errorf("%v:\n%s", command.ProcessState, output)
	}
}

func TestARelativeTMPDIRAndAVersionManager(t *testing.T) {
	const lesson = "xds/unchanged-version"
	u := solved(t, lesson)
	// Like asdf's and mise's, this go needs a variable of its own, and a file in the user's folder.
	shim := "#!/bin/sh\n[ -f .tool-versions ] && exec \"$ASDF_GO\" \"$@\"\n"
	check(t, os.WriteFile(filepath.Join(u.dir, "go"), []byte(shim), 0o700))
	u.run("sh", "-c", `mkdir temp && touch .tool-versions && echo // >>ws/exercises/`+lesson+`/version.go &&
		ASDF_GO=$(command -v go) PATH=$PWD:$PATH TMPDIR=temp exec cplab -C ws check `+lesson)
}
