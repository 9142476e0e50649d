package session_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/program"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
)

func TestAnExpectationOutlastsAProgramThatIsNotRunning(t *testing.T) {
	lab, err := session.Start(t.Context(), session.Options{
		Parts: []string{state.PartCluster}, Patience: 3 * time.Second, Program: &program.Options{Command: runner.Command{Args: []string{"true"}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer lab.Close()

	var later sync.WaitGroup
	create := sync.OnceFunc(func() {
		later.Go(func() { _, _ = lab.Do(t.Context(), []string{"object", "create", "configmap/late"}, engine.Files{}) })
	})
	err = lab.Program.Expect(t.Context(), func() bool {
		defer create()
		_, made := lab.State().Objects["configmap/late"]
		return made
	})
	if later.Wait(); err != nil {
		t.Errorf("what came after the first look was missed: %v", err)
	}
	if err := lab.Program.Expect(t.Context(), func() bool { return false }); err == nil || !strings.Contains(err.Error(), "not running") {
		t.Errorf("what never came gave %v", err)
	}
}
