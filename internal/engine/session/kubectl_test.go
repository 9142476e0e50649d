package session_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/model/state"
)

// TestKubectl runs the real kubectl, through the API gate, against the embedded cluster.
func TestKubectl(t *testing.T) {
	if _, err := exec.LookPath("kubectl"); err != nil {
		t.Skip("kubectl is not on PATH")
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/kubectl",
		Setup: func(env *testscript.Env) error {
			kubeconfig := filepath.Join(env.WorkDir, "kubeconfig")
			lab, err := session.Start(t.Context(), session.Options{Parts: []string{state.PartCluster}, Kubeconfig: kubeconfig})
			if err != nil {
				return err
			}
			env.Defer(lab.Close)
			env.Setenv("KUBECONFIG", kubeconfig)
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
	})
}
