package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// lab is a cplab run in the background, apart from any other.
type lab struct {
	t        *testing.T
	env      []string
	isolated bool
}

func newLab(t *testing.T) lab {
	t.Helper()
	needCplab(t)
	temp, err := os.MkdirTemp("/tmp", "cpl") // short, for sockets
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	return lab{t: t, env: append(os.Environ(), "TMPDIR="+temp, "LC_ALL=C")}
}

// newIsolatedLab returns a lab whose commands run with loopbackOnly.
func newIsolatedLab(t *testing.T) lab {
	t.Helper()
	l := newLab(t)
	l.isolated = true
	return l
}

// loopbackOnly goes before a command, and gives it a network of its own. kubebuilder's scaffold and
// go-control-plane's example listen on every interface, and have no flag against that.
var loopbackOnly = []string{"unshare", "--map-root-user", "--net", "sh", "-c", `PATH=$PATH:/sbin ip link set lo up && exec "$@"`, "sh"}

func (l lab) command(args ...string) *exec.Cmd {
	if args = append([]string{*cplab}, args...); l.isolated {
		args = slices.Concat(loopbackOnly, args)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = l.env
	return cmd
}

func (l lab) start(args ...string) {
	l.t.Helper()
	l.background(l.command(append([]string{"run"}, args...)...))
	l.await(`running +watches`)
}

func (l lab) background(cmd *exec.Cmd) {
	l.t.Helper()
	var output strings.Builder
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &output, &output, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_ = cmd.Wait() // the program decides its exit code
		if l.t.Failed() {
			l.t.Log(&output)
		}
	})
}

// refuses wants a command of cplab to fail, and to give a reason.
func (l lab) refuses(reason string, args ...string) {
	l.t.Helper()
	if output, err := l.command(args...).CombinedOutput(); err == nil || !strings.Contains(string(output), reason) {
		l.t.Fatalf("%s: %v, without %q:\n%s", args, err, reason, output)
	}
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

func TestProgramsExampleXDSServer(t *testing.T) {
	l, server := newIsolatedLab(t), filepath.Join(t.TempDir(), "example")
	succeed(t, "../../..", "go", "build", "-ldflags=-s -w", "-o", server, "github.com/envoyproxy/go-control-plane/internal/example/main")
	both := slices.Concat(loopbackOnly, []string{"sh", "-c", `"$0" & exec "$1" up --xds-upstream 127.0.0.1:18000`, server, *cplab})
	cmd := exec.Command(both[0], both[1:]...)
	cmd.Env = l.env
	l.background(cmd)
	l.await(`== streams`)
	l.do("client start edge --subscriber --node test-id")
	l.do("why edge")
	l.await(`(?s)listener_0 +in sync.*local_route -> example_proxy_cluster +in sync.*-> ACK RDS "1"`)
	l.do("client start stranger --subscriber --node other")
	l.await(`stranger +-> subscribe CDS`)
	if output, _ := l.command("do", "why", "stranger").CombinedOutput(); !strings.Contains(string(output), "waiting for its first CDS response") {
		t.Errorf("of a node that the server does not know, why says:\n%s", output)
	}
}
