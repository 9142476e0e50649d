package main

import (
	"encoding/json"
	"flag"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	cplab  = flag.String("cplab", "", "the cplab to test; without it, the tests of cplab are skipped")
	rounds = flag.Int("rounds", 1, "how often to explore each program")
)

// report is what cplab explore --json prints.
type report struct {
	Schedules, Planned int
	Findings           []struct{ ID, Kind, Message string }
	Results            []struct{ ID, Status, Reason string }
}

// build compiles the main package in dir.
func build(t *testing.T, dir string) string {
	t.Helper()
	if *cplab == "" {
		t.Skip("make test-explore and make test-programs run it")
	}
	program := filepath.Join(t.TempDir(), "program")
	succeed(t, dir, "go", "build", "-ldflags=-s -w", "-o", program, ".")
	return program
}

func succeed(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

func explore(t *testing.T, args ...string) (found report) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), *cplab, append([]string{"explore", "--json"}, args...)...)
	cmd.Stderr = &stderr
	output, _ := cmd.Output() // the exit code is judged below
	if err := json.Unmarshal(output, &found); err != nil || cmd.ProcessState.ExitCode() != min(len(found.Findings), 1) {
		t.Fatalf("%s: %s\n%s", cmd, cmd.ProcessState, &stderr)
	}
	t.Logf("%s: %d of %d schedules in %.0f s of CPU; findings: %v", t.Name(),
		found.Schedules, found.Planned, (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), found.Findings)
	return found
}

// TestExploreFinds wants each bug found by the fault that it is open to. No other may come first.
func TestExploreFinds(t *testing.T) {
	want := map[bug]struct{ schedule, kind string }{
		dropsError:      {"s1-refuse-", "different-state"},
		dropsConflict:   {"s4-conflict-", "different-state"},
		dropsTombstone:  {"s3-expire-configmaps", "different-state"},
		exitsOnError:    {"s1-refuse-", "crash"},
		staysDegraded:   {"s1-refuse-", "different-state"},
		hotLoop:         {"undisturbed", "never-quiet"},
		statusFirst:     {"undisturbed", "early-status"},
		staleGeneration: {"s1-hold-", "early-status"},
		noFinalizer:     {"s5-down", "different-state"},
		finalizerLate:   {"s4-hold-", "different-state"},
		finalizerEarly:  {"s5-refuse-", "different-state"},
		onlyOnce:        {"s4-", "different-state"},
		generatedName:   {"s1-", "different-state"},
		counts:          {"s4-", "different-state"},
		nameAsIdentity:  {"s1-recreate-", "different-state"},
	}
	kettle := build(t, ".")
	for _, planted := range bugs {
		t.Run(string(planted), func(t *testing.T) {
			t.Parallel()
			for range *rounds {
				found := explore(t, "scenario.yaml", "--first", "--", kettle, "-bug", string(planted))
				if !slices.ContainsFunc(found.Findings, func(f struct{ ID, Kind, Message string }) bool {
					return strings.HasPrefix(f.ID, want[planted].schedule) && f.Kind == want[planted].kind
				}) {
					t.Errorf("want %v", want[planted])
				}
			}
		})
	}
}

func TestExploreSparesWhatIsRight(t *testing.T) {
	const reference = `exec "$0" --kubeconfig "$KUBECONFIG" --registry "$CPLAB_REGISTRY"`
	for name, args := range map[string][]string{
		"kettle":    {"scenario.yaml", "--", build(t, ".")},
		"reference": {"reference.yaml", "--", "sh", "-c", reference, build(t, "../../../lab/cmd/gateway-controller")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for range 2 * *rounds {
				found, passed := explore(t, args...), 0
				for _, result := range found.Results {
					if result.Status == "passed" {
						passed++
					} else {
						t.Log(result)
					}
				}
				// To judge nothing would be an easy way to find nothing.
				if len(found.Findings) > 0 || passed < found.Planned*9/10 {
					t.Errorf("%d of %d passed", passed, found.Planned)
				}
			}
		})
	}
}
