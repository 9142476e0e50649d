package controller_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/host"
)

func TestMain(m *testing.M) {
	runner.RunIfChild(map[string]func() host.Program{
		"lab/controller": func() host.Program { return controllerhost.Program(controllerhost.Hooks{}) },
		"claims-early":   func() host.Program { return controllerhost.Program(controllerhost.Hooks{Reconcile: claimEarly}) },
		"restless":       func() host.Program { return controllerhost.Program(controllerhost.Hooks{Reconcile: writeForEver}) },
	})
	leaktest.Main(m)
}

// lab is a cluster with the CRD, and a controller that has not been started.
type lab struct {
	*session.Lab
	t          *testing.T
	kubeconfig string
}

func newLab(t *testing.T) lab { return newLabWith(t, "lab/controller") }

func newLabWith(t *testing.T, program string) lab {
	t.Helper()
	t.Parallel()
	code := func() (runner.Executable, error) { return runner.Linked(program, runner.OriginLab) }
	l := lab{t: t, kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	var err error
	if l.Lab, err = session.Start(t.Context(), session.Options{Parts: []string{state.PartController}, Code: code, Kubeconfig: l.kubeconfig}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	l.run("crd install")
	return l
}

// run runs commands, and returns what the last one printed.
func (l lab) run(lines ...string) (output string) {
	l.t.Helper()
	for _, line := range lines {
		args, err := engine.Split(line)
		if err == nil {
			output, err = l.Do(l.t.Context(), args, engine.Files{})
		}
		if err != nil {
			l.t.Fatalf("%s: %v", line, err)
		}
	}
	return output
}

func (l lab) apply(manifest string) {
	l.t.Helper()
	if err := l.try(manifest); err != nil {
		l.t.Fatal(err)
	}
}

// try is apply for a manifest that may be refused.
func (l lab) try(manifest string) error {
	files := engine.Files{Lesson: map[string]engine.File{"object.yaml": {Path: "object.yaml", Data: []byte(manifest)}}}
	_, err := l.Do(l.t.Context(), []string{"object", "apply", "object.yaml"}, files)
	return err
}

func (l lab) demo() state.Instance { return l.State().Instances["demo"] }

// never fails the test if violated is true of any state from now on.
func (l lab) never(what string, violated func(*state.State) bool) {
	var seen bool
	stop := l.Store.Observe(state.ShareAll, func(s *state.State) { seen = seen || violated(s) })
	l.t.Cleanup(func() {
		stop()
		if seen {
			l.t.Errorf("at some moment, %s", what)
		}
	})
}

func (l lab) count(matches func(state.Event) bool) (count int) {
	for _, event := range l.State().Events {
		if matches(event) {
			count += event.Count
		}
	}
	return count
}

const demo = `{apiVersion: lab.cplab.dev/v1alpha1, kind: GatewayInstance, metadata: {name: demo}, spec: {replicas: 1}}`

func secretOwnedBy(namespace, kind, uid string) string {
	version := map[string]string{"GatewayInstance": "lab.cplab.dev/v1alpha1", "ReplicaSet": "apps/v1"}[kind]
	return fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: key, namespace: %s,
  ownerReferences: [{apiVersion: %s, kind: %s, name: demo, uid: %q}]}}`, namespace, version, kind, uid)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	gotJSON, _ := json.Marshal(got)
	wantJSON, _ := json.Marshal(want)
	if !slices.Equal(gotJSON, wantJSON) {
		t.Errorf("%s: got %s, want %s", what, gotJSON, wantJSON)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
