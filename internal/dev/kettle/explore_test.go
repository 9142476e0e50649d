package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	cplab  = flag.String("cplab", "", "the cplab to test; without it, the tests of cplab are skipped")
	rounds = flag.Int("rounds", 1, "how often to explore each bug; what is right is explored twice as often")
)

// report is what cplab explore --json prints.
type report struct {
	Schedules, Planned int
	Findings           []finding
	Notes, Masked      []string
	Results            []struct{ ID, Status, Reason string }
}

type finding struct {
	ID, Kind, Message string
	Details           []string
}

func needCplab(t *testing.T) {
	t.Helper()
	if *cplab == "" {
		t.Skip("make test-explore and make test-programs run it")
	}
}

// build compiles the main package in dir.
func build(t *testing.T, dir string) string {
	t.Helper()
	needCplab(t)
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
	t.Logf("%s: %d of %d schedules in %.0f s of CPU; findings: %v; notes: %v; masked: %v", t.Name(), found.Schedules, found.Planned,
		(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), found.Findings, found.Notes, found.Masked)
	return found
}

// openTo gives for each bug how the ID of the schedule that finds it begins, and the kind of finding.
var openTo = map[bug]finding{
	dropsError:      {ID: "s1-refuse-", Kind: "different-state"},
	dropsConflict:   {ID: "s4-conflict-", Kind: "different-state"},
	dropsTombstone:  {ID: "s3-expire-configmaps", Kind: "different-state"},
	exitsOnError:    {ID: "s1-refuse-", Kind: "crash"},
	staysDegraded:   {ID: "s1-refuse-", Kind: "different-state"},
	hotLoop:         {ID: "undisturbed", Kind: "never-quiet"},
	statusFirst:     {ID: "undisturbed", Kind: "early-status"},
	staleGeneration: {ID: "s1-hold-", Kind: "early-status"},
	noFinalizer:     {ID: "s5-down", Kind: "different-state"},
	finalizerLate:   {ID: "s4-hold-", Kind: "different-state"},
	finalizerEarly:  {ID: "s5-refuse-", Kind: "different-state"},
	onlyOnce:        {ID: "s4-", Kind: "different-state"},
	generatedName:   {ID: "s1-", Kind: "different-state"},
	counts:          {ID: "s4-", Kind: "different-state"},
	nameAsIdentity:  {ID: "s1-recreate-", Kind: "different-state"},
}

// TestExplore ends a round, of every bug and of the right programs, before it begins the next.
func TestExplore(t *testing.T) {
	kettle, reference := build(t, "."), build(t, "../../../lab/cmd/gateway-controller")
	for round := range *rounds {
		t.Run(fmt.Sprint("round-", round+1), func(t *testing.T) {
			for _, turn := range []string{"a", "b"} {
				t.Run("right-kettle-"+turn, func(t *testing.T) { spares(t, "scenario.yaml", "--", kettle) })
				t.Run("right-reference-"+turn, func(t *testing.T) {
					spares(t, "reference.yaml", "--", "sh", "-c", `exec "$0" --kubeconfig "$KUBECONFIG" --registry "$CPLAB_REGISTRY"`, reference)
				})
			}
			for _, planted := range bugs {
				t.Run(string(planted), func(t *testing.T) { finds(t, kettle, planted) })
			}
		})
	}
}

func finds(t *testing.T, kettle string, planted bug) {
	t.Parallel()
	defer tell(t)
	found, want := explore(t, "scenario.yaml", "--first", "--", kettle, "-bug", string(planted)), openTo[planted]
	if !slices.ContainsFunc(found.Findings, func(f finding) bool { return strings.HasPrefix(f.ID, want.ID) && f.Kind == want.Kind }) {
		t.Errorf("want %v; the results: %v", want, found.Results)
	}
}

func spares(t *testing.T, args ...string) {
	t.Parallel()
	defer tell(t)
	found, passed := explore(t, args...), 0
	for _, result := range found.Results {
		if result.Status == "passed" {
			passed++
		} else {
			t.Log("not passed:", result)
		}
	}
	// To judge nothing would be an easy way to find nothing.
	if len(found.Findings) > 0 || passed < found.Planned*9/10 {
		t.Errorf("%d of %d passed", passed, found.Planned)
	}
}

// tell logs a result at once. go test gives those of subtests only when all have ended.
func tell(t *testing.T) {
	t.Helper()
	t.Logf("RESULT %s ok=%t", t.Name(), !t.Failed())
}
