package script_test

import (
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/cplab/cplab/internal/rig"
	"github.com/cplab/cplab/internal/state"
)

// A NACK loop always has a message waiting in the gate when its lab stops.
func TestStoppedLabLeavesNothingInTheGate(t *testing.T) {
	lab, err := rig.Start(t.Context(), rig.Options{Parts: []string{state.PartXDS}})
	if err != nil {
		t.Fatal(err)
	}
	rejected := strings.Replace(mine, "name: orders", "name: orders, connect_timeout: -1s", 1)
	files := rig.Files{Lesson: map[string]rig.File{"bad.yaml": {Data: []byte(rejected)}}}
	for _, line := range []string{"xds publish k bad.yaml", "client start k --subscriber"} {
		if _, err := lab.Do(t.Context(), strings.Fields(line), files); err != nil {
			t.Error(err)
		}
	}
	lab.Close()

	// A goroutine gives no notice of its end, so this polls.
	for deadline, poll := time.After(rig.Patience), time.Tick(10*time.Millisecond); ; {
		var stacks strings.Builder
		_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
		if !strings.Contains(stacks.String(), "xds/gate.") {
			return
		}
		select {
		case <-poll:
		case <-deadline:
			t.Fatalf("the gate is still running:\n%s", &stacks)
		}
	}
}
