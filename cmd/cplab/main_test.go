package main_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"github.com/rogpeppe/go-internal/testscript"
)

// patience is how long a test waits for something that should happen. It allows
// for a build on a busy machine, and is reached only when a test fails.
const patience = 2 * time.Minute

var (
	binary string
	// environment is what the binary runs with, beside a TMPDIR and a HOME of its own.
	environment []string
)

func TestMain(m *testing.M) {
	runIfWithoutLandlock()
	// Under nohup every cplab would inherit an ignored SIGHUP. One that is handled here is reset for them.
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	dir, err := os.MkdirTemp("", "cplab-bin")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "cplab")
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, ".").CombinedOutput(); err != nil {
		log.Panicf("build cplab: %v\n%s", err, output)
	}

	// Go's caches are under the real HOME, and a check would take minutes without them.
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOTOOLCHAIN"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		log.Panic(err)
	}
	for i, value := range strings.Split(string(values), "\n")[:len(names)] {
		environment = append(environment, names[i]+"="+value)
	}
	environment = append(environment, "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH"), "CPLAB="+binary, "TESTS="+must(os.Executable()), "GORACE="+os.Getenv("GORACE"))
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

// shortTempDir is for sockets, whose paths must be short.
func shortTempDir() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("/tmp", "cpl")
	return dir, func() { _ = os.RemoveAll(dir) }, err
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			temp, remove, err := shortTempDir()
			env.Defer(remove)
			env.Vars = append(env.Vars, environment...)
			env.Setenv("TMPDIR", temp)
			env.Setenv("HOME", temp)
			return err
		},
		Condition: func(name string) (bool, error) {
			if name != "confines" {
				return false, fmt.Errorf("unknown condition %s", name)
			}
			// In CI it must.
			version, _ := landlock.LandlockGetABIVersion()
			return version > 0 || os.Getenv("CI") != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "await": await, "capture": capture, "no-leftovers": noLeftovers,
		},
	})
}

// exits CODE PROGRAM ARGS... runs a program, which must exit with CODE.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// await FILE PATTERN waits until a background program has written PATTERN to FILE.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[1])
	var content []byte
	if !eventually(func() bool {
		content, _ = os.ReadFile(ts.MkAbs(args[0]))
		return pattern.Match(content)
	}) {
		ts.Fatalf("%s never matched %s:\n%s", args[0], pattern, content)
	}
}

// capture NAME PATTERN sets $NAME to the first group of PATTERN in the last stdout.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile("(?m)" + args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("stdout does not match %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// no-leftovers waits until no process has this script's TMPDIR, or works in it. It needs /proc.
func noLeftovers(ts *testscript.TestScript, _ bool, _ []string) {
	var left []string
	if !eventually(func() bool { left = processesUsing(ts.Getenv("TMPDIR")); return len(left) == 0 }) {
		ts.Fatalf("processes are left: %v", left)
	}
}

func processesUsing(temp string) (found []string) {
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, name := range environments {
		content, _ := os.ReadFile(name)
		folder, _ := os.Readlink(filepath.Join(filepath.Dir(name), "cwd"))
		if strings.Contains(string(content), "TMPDIR="+temp) || strings.HasPrefix(folder, temp+"/") {
			command, _ := os.ReadFile(filepath.Join(filepath.Dir(name), "cmdline"))
			found = append(found, fmt.Sprintf("%s %q", filepath.Dir(name), command))
		}
	}
	return found
}

// eventually polls, as another process gives no other notice of what it does.
func eventually(condition func() bool) bool {
	deadline, poll := time.After(patience), time.Tick(20*time.Millisecond)
	for !condition() {
		select {
		case <-poll:
		case <-deadline:
			return false
		}
	}
	return true
}
