package main_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/cplab/cplab/internal/xds/envoy"
)

var withEnvoy = flag.Bool("envoy", false, "run the tests that need a real Envoy")

// envoysOf lists the Envoys whose bootstrap is in the user's folder.
func envoysOf(u user) []string {
	processes, _ := os.ReadDir("/proc")
	var found []string
	for _, process := range processes {
		line, _ := os.ReadFile("/proc/" + process.Name() + "/cmdline")
		if strings.Contains(string(line), "--config-path\x00"+u.dir) {
			found = append(found, process.Name())
		}
	}
	return found
}

func TestNoEndingLeavesAnEnvoy(t *testing.T) {
	if !*withEnvoy {
		t.Skip("make test-envoy runs it")
	}
	program, err := envoy.Find()
	check(t, err)
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		for _, serving := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, serving: %t", signal, serving), func(t *testing.T) {
				u := newUser(t)
				lab := u.command(binary, "up", "xds")
				lab.Env = append(slices.Clone(lab.Env), envoy.Variable+"="+program)
				output, err := lab.StdoutPipe()
				check(t, err)
				check(t, lab.Start())
				defer func() { _ = lab.Process.Kill() }()
				var ready string
				_, err = fmt.Fscanln(output, &ready)
				check(t, err)

				starting := u.command(binary, "do", "client", "start", "a", "--envoy")
				check(t, starting.Start())
				if serving {
					check(t, starting.Wait())
				}
				if !eventually(func() bool { return len(envoysOf(u)) > 0 }) {
					t.Fatal("no Envoy started")
				}
				check(t, lab.Process.Signal(signal))
				_, _ = lab.Wait(), starting.Wait() // both end as the signal has it
				if !eventually(func() bool { return len(envoysOf(u)) == 0 }) {
					t.Errorf("Envoy is still running, as %v", envoysOf(u))
				}
			})
		}
	}
}
