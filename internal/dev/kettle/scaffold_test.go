package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The scaffold's webhook accepts everything, so the test fills in this one blank.
const (
	blank = "// TODO(user): fill in your validation logic upon object creation."
	rule  = `if obj.Spec.Foo != nil && *obj.Spec.Foo == "coffee" { return nil, errCoffee }`
	cause = "package v1\n\nimport \"errors\"\n\nvar errCoffee = errors.New(\"a pot is for tea\")\n"
)

func TestProgramsKubebuilder(t *testing.T) {
	needCplab(t)
	tools, project := t.TempDir(), t.TempDir()
	succeed(t, tools, "env", "GOBIN="+tools, "go", "install", "-ldflags=-s -w", "sigs.k8s.io/kubebuilder/v4@v4.16.0")
	kubebuilder := func(t *testing.T, line string) {
		t.Helper()
		succeed(t, project, append([]string{filepath.Join(tools, "kubebuilder")}, strings.Fields(line)...)...)
	}
	kubebuilder(t, "init --domain field.test --repo field.test/pots --project-name pots")
	kubebuilder(t, "create api --group tea --version v1 --kind Pot --resource --controller")
	succeed(t, project, "make", "manifests")
	crd := filepath.Join(project, "config", "crd", "bases", "tea.field.test_pots.yaml")

	t.Run("leader election", func(t *testing.T) {
		manager, l := build(t, filepath.Join(project, "cmd")), newIsolatedLab(t)
		l.start("--apply", crd, "--", manager, "--leader-elect")
		l.do("object create pot/a spec.foo=tea")
		l.await(`(?s)── ADDED pots/a ─.*Successfully acquired lease`)
		l.do("code restart")
		l.await(`(?s)--- code restart.*Successfully acquired lease`)

		// cplab cannot see this flag, so the file is missing.
		l = newIsolatedLab(t)
		l.env = append(l.env, "FLAG=--leader-elect")
		l.refuses("cplab: Leader election reads a file", "run", "--", "sh", "-c", `exec "$0" $FLAG`, manager)
	})

	t.Run("validating webhook", func(t *testing.T) {
		kubebuilder(t, "create webhook --group tea --version v1 --kind Pot --programmatic-validation")
		succeed(t, project, "make", "manifests")
		fillIn(t, filepath.Join(project, "internal", "webhook", "v1"))
		manager, l := build(t, filepath.Join(project, "cmd")), newIsolatedLab(t)
		l.refuses("cplab: The program's webhooks have no certificate", "run", "--apply", crd, "--", manager)

		l.start("--cluster", "local", "--apply", crd, "--webhooks", filepath.Join(project, "config", "webhook", "manifests.yaml"), "--", manager, "--leader-elect")
		l.do("object create pot/a spec.foo=tea")
		l.refuses("denied the request: a pot is for tea", "do", "object", "create", "pot/b", "spec.foo=coffee")
		l.await(`(?s)── ADDED pots/a ─.*POST pots/b  403`)
		l.do("code stop")
		l.refuses("failed calling webhook", "do", "object", "create", "pot/c", "spec.foo=tea")
		l.do("code restart")
		l.do("object create pot/c spec.foo=tea")
	})
}

func fillIn(t *testing.T, dir string) {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(dir, "pot_webhook.go"))
	if err != nil || !strings.Contains(string(source), blank) {
		t.Fatalf("the scaffold has no place for a rule: %v\n%s", err, source)
	}
	for name, text := range map[string]string{"pot_webhook.go": strings.Replace(string(source), blank, rule, 1), "cause.go": cause} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
