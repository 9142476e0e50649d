package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// lab is a cplab run in the background, apart from any other.
type lab struct {
	t   *testing.T
	env []string
}

func newLab(t *testing.T) lab {
	t.Helper()
	if *cplab == "" {
		t.Skip("make test-programs runs it")
	}
	temp, err := os.MkdirTemp("/tmp", "cpl") // short, for sockets
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	return lab{t, append(os.Environ(), "TMPDIR="+temp, "LC_ALL=C")}
}

func (l lab) command(args ...string) *exec.Cmd {
	cmd := exec.Command(*cplab, args...)
	cmd.Env = l.env
	return cmd
}

func (l lab) start(args ...string) {
	l.t.Helper()
	cmd := l.command(append([]string{"run"}, args...)...)
	if err := cmd.Start(); err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait() // the program decides its exit code
	})
	l.await(`running +watches`)
}

func (l lab) do(line string) {
	l.t.Helper()
	if output, err := l.command(append([]string{"do"}, strings.Fields(line)...)...).CombinedOutput(); err != nil {
		l.t.Fatalf("%s: %v\n%s", line, err, output)
	}
}

// await polls until the views show a pattern.
func (l lab) await(pattern string) {
	l.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(300 * time.Millisecond) {
		drawn, _ := l.command("state").CombinedOutput() // it fails until the lab is up
		if regexp.MustCompile(pattern).Match(drawn) {
			return
		}
		if time.Now().After(deadline) {
			l.t.Fatalf("the views never showed %s:\n%s", pattern, drawn)
		}
	}
}

func TestProgramsEnvtest(t *testing.T) {
	output, err := newLab(t).command("run", "--", "go", "test", "-vet=off", "-count=1", "-v", "-run", "^TestReconcile$").CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: TestReconcile") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestProgramsLeaderElection(t *testing.T) {
	l := newLab(t)
	l.start("--apply", "crd.yaml", "--", build(t, "."))
	l.do("api hold configmaps")
	l.do("object create kettle/blue spec.litres=1")
	l.await(`<─ POST configmaps/blue  held`)
	l.do("code restart")
	l.await(`(?s)starts again.*<─ POST configmaps/blue  201`)
	l.do("watch expire kettles")
	l.await(`ERROR kettles  410`)
}

func TestProgramsSampleController(t *testing.T) {
	l := newLab(t)
	source := strings.TrimSpace(succeed(t, ".", "go", "list", "-f", "{{.Dir}}", "k8s.io/sample-controller"))
	program, examples := filepath.Join(t.TempDir(), "sample-controller"), filepath.Join(source, "artifacts", "examples")
	succeed(t, ".", "go", "build", "-ldflags=-s -w", "-o", program, "k8s.io/sample-controller")
	l.start("--apply", filepath.Join(examples, "crd-status-subresource.yaml"), "--", "sh", "-c", `exec "$0" -kubeconfig "$KUBECONFIG"`, program)
	l.do("api fail deployments")
	l.do("object create foo/a spec.deploymentName=web spec.replicas=2")
	l.await(`(?s)POST deployments/web  500.*POST deployments/web  201`)
}

func TestProgramsKopf(t *testing.T) {
	l, venv := newLab(t), t.TempDir()
	succeed(t, ".", "python3", "-m", "venv", venv)
	succeed(t, ".", filepath.Join(venv, "bin", "pip"), "install", "-q", "kopf==1.45.2")
	l.env = append(l.env, "PYTHONDONTWRITEBYTECODE=1")
	l.start("--apply", "crd.yaml", "--", filepath.Join(venv, "bin", "kopf"), "run", "--standalone", "-n", "default", "testdata/kettles.py")
	l.do("object create kettle/blue spec.litres=3")
	l.await(`status.filled=3`)
	l.do("object delete kettle/blue")
	l.await(`(?s)DELETED kettles/blue.*== log.*emptied`)
}
