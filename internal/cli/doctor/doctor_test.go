package doctor_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/cli/doctor"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/runner/confine"
	"github.com/cplab/cplab/internal/runner/modules"
	"github.com/cplab/cplab/internal/runner/modules/modulestest"
	"github.com/cplab/cplab/internal/xds/envoy"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// patient is a healthy machine, until a test spoils it.
type patient struct {
	doctor.Machine
	t            *testing.T
	workspaceDir string
}

func (p *patient) write(name, content string) string {
	name = filepath.Join(p.workspaceDir, name)
	check(p.t, os.WriteFile(name, []byte(content), 0o700))
	return name
}

// fakeGo puts a shell script on PATH in the go command's place. In it, $go is the real one.
func (p *patient) fakeGo(script string) {
	actual, err := exec.LookPath("go")
	check(p.t, err)
	p.t.Setenv("PATH", filepath.Dir(p.write("go", "#!/bin/sh\ngo='"+actual+"'\n"+script))+":"+os.Getenv("PATH"))
}

// oldGo claims to be Go 1.22, which in the course's module runs inModule.
func (p *patient) oldGo(toolchain, inModule string) {
	p.fakeGo(`if [ -f "$2/go.mod" ]; then ` + inModule + `; fi
"$go" "$@" | sed -e 's/"go1[^"]*"/"go1.22.3"/' -e 's/"local"/"` + toolchain + `"/'`)
}

func (p *patient) free(bytes uint64) {
	p.FreeSpace = func(string) (uint64, error) { return bytes, nil }
}

func (p *patient) enforces(enforced confine.Enforced, err error) {
	p.Probe = func(context.Context) (confine.Enforced, error) { return enforced, err }
}

func (p *patient) stopEngine() {
	p.Engine = func(context.Context) (string, error) { return "", errors.New("docker does not answer") }
}

func TestExamine(t *testing.T) {
	world := modulestest.New(t, "v1.0.0")
	course, err := modules.Unpack(world.Course)
	check(t, err)
	defer course.Close()
	check(t, course.Download(t.Context()))
	world.Requests.Store(0)
	broken := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	defer broken.Close()
	const passed, warning, failed = doctor.Passed, doctor.Warning, doctor.Failed

	for _, test := range []struct {
		name, check string
		spoil       func(*patient)
		status      doctor.Status
		says        string
		exit        fault.Kind
	}{
		{"healthy", "modules", func(*patient) {}, passed, "no network is needed", 0},

		{"no Go", "go", func(p *patient) { p.t.Setenv("PATH", p.workspaceDir) }, failed, "no go command", 3},
		{"a broken Go", "go", func(p *patient) { p.fakeGo("echo cannot find GOROOT >&2; exit 2") }, failed, "cannot find GOROOT", 3},
		{"an ancient Go", "go", func(p *patient) { p.fakeGo(`[ "$1" = env ] && echo go1.19.8`) }, failed, "go1.19.8 is too old", 3},
		{"an old Go", "go", func(p *patient) { p.oldGo("local", "echo go1.22.3; exit") }, failed, "go1.22.3 is too old: exercises need go1.26.0", 3},
		{"an old Go that will switch", "go", func(p *patient) { p.oldGo("auto", "exit 1") }, warning, "will fetch go1.26.0", 0},
		{"an old Go that has switched", "go", func(p *patient) { p.oldGo("auto", `exec "$go" "$@"`) }, passed, "which go1.22.3 has fetched", 0},

		{"modules to fetch", "modules", func(p *patient) { modulestest.EmptyCache(p.t) }, warning, "cplab modules", 0},
		{"no network", "modules", func(p *patient) {
			modulestest.EmptyCache(p.t)
			p.t.Setenv("GOPROXY", "off")
		}, failed, "cplab modules cplab-modules.zip", 3},
		{"a broken proxy", "modules", func(p *patient) {
			modulestest.EmptyCache(p.t)
			p.t.Setenv("GOPROXY", broken.URL)
		}, failed, "502 Bad Gateway", 3},
		{"a password in GOPROXY", "modules", func(p *patient) {
			modulestest.EmptyCache(p.t)
			p.t.Setenv("GOPROXY", strings.Replace(broken.URL, "://", "://me:hunter2@", 1))
		}, failed, "GOPROXY=http://***@127.0.0.1", 3},

		{"little space", "disk", func(p *patient) { p.free(500 << 20) }, warning, "only 500 MB", 0},
		{"no space", "disk", func(p *patient) { p.free(5 << 20) }, failed, "only 5 MB", 3},
		{"no temporary folder", "disk", func(p *patient) { p.t.Setenv("TMPDIR", "/dev/null") }, failed, "Set TMPDIR", 3},
		{"no build cache", "disk", func(p *patient) { p.t.Setenv("GOCACHE", "off") }, failed, "Set GOCACHE", 3},
		{"an unwritable build cache", "disk", func(p *patient) { p.t.Setenv("GOCACHE", p.write("file", "")) }, failed, "Set GOCACHE", 3},

		{"confined", "confinement", func(*patient) {}, passed, "only its own folder", 0},
		{"no Landlock", "confinement", func(p *patient) { p.enforces(confine.Enforced{Processes: true}, nil) }, warning, "--unconfined", 0},
		{"an old Landlock", "confinement", func(p *patient) { p.enforces(confine.Enforced{Files: true, Processes: true, Unprivileged: true}, nil) }, warning, "can use the network", 0},
		{"no launcher", "confinement", func(p *patient) { p.enforces(confine.Enforced{}, errors.New("no way")) }, failed, "no way", 3},

		{"a pipe", "terminal", func(p *patient) { p.Terminal.Attached = false }, warning, "not a terminal", 0},
		{"a dumb terminal", "terminal", func(p *patient) { p.t.Setenv("TERM", "dumb") }, warning, "TERM is dumb", 0},
		{"a narrow window", "terminal", func(p *patient) { p.Terminal.Width = 79 }, warning, "79x24", 0},
		{"a low window", "terminal", func(p *patient) { p.Terminal.Height = 23 }, warning, "80x23", 0},
		{"an old locale", "terminal", func(p *patient) { p.t.Setenv("LC_ALL", "zh_CN.GBK") }, warning, "--ascii", 0},

		{"no Kubernetes", "kubernetes", func(p *patient) {
			p.Kubernetes = func() (string, error) { return "", errors.New("kube-apiserver is not on PATH") }
		}, warning, "kube-apiserver is not on PATH", 0},
		{"no engine", "engine", (*patient).stopEngine, warning, "docker does not answer", 0},
		{"no engine for kind", "engine", func(p *patient) {
			p.stopEngine()
			p.write("cplab.yaml", "format: 1\ncluster: kind\n")
		}, failed, "--cluster embedded", 3},

		{"no Envoy", "envoy", func(p *patient) {
			p.t.Setenv(envoy.Variable, p.write("envoy", "#!/bin/sh\necho hello"))
			p.Envoy = envoy.Version
		}, warning, "does not say that it is Envoy", 0},

		{"no workspace", "workspace", func(p *patient) { p.workspaceDir = p.t.TempDir() }, warning, "cplab init", 0},
		{"bad settings", "workspace", func(p *patient) { p.write("cplab.yaml", "format: 1\ncluster: kidn\n") }, failed, "kidn", 2},
		{"bad answers", "workspace", func(p *patient) { p.write("answers.yaml", "}{") }, failed, "answers.yaml", 2},
		{"an unwritable workspace", "workspace", func(p *patient) { p.write(".cplab", "") }, failed, "cannot write", 3},
		{"an outdated workspace", "workspace", func(p *patient) {
			p.Outdated = func(*workspace.Workspace) bool { return true }
		}, warning, "cplab upgrade", 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("TERM", "xterm")
			t.Setenv("LC_ALL", "en_US.utf8")
			p := &patient{t: t, workspaceDir: t.TempDir()}
			p.Machine = doctor.Machine{
				Files:      world.Course,
				Terminal:   doctor.Terminal{Attached: true, Width: 80, Height: 24, Getenv: os.Getenv},
				Kubernetes: func() (string, error) { return "/bin/kube-apiserver", nil },
				Engine:     func(context.Context) (string, error) { return "docker", nil },
				Envoy:      func(context.Context) (string, string, error) { return "/bin/envoy", "1.40.0", nil },
				Workspace:  func() (*workspace.Workspace, error) { return workspace.Open(p.workspaceDir) },
				Outdated:   func(*workspace.Workspace) bool { return false },
			}
			p.free(50 << 30)
			p.enforces(confine.Enforced{Files: true, Network: true, Processes: true, Unprivileged: true}, nil)
			p.write("cplab.yaml", "format: 1\n")
			test.spoil(p)

			report := doctor.Examine(t.Context(), p.Machine)
			text := strings.Join(report.Lines(1000), "\n")
			found := report.Checks[slices.IndexFunc(report.Checks, func(c doctor.Check) bool { return c.Name == test.check })]
			if found.Status != test.status || !strings.Contains(found.Message+found.Remedy, test.says) || !strings.Contains(text, test.says) {
				t.Errorf("want %s to be %s, with %q:\n%s", test.check, test.status, test.says, text)
			}
			if report.Fault != test.exit || report.Passed != (test.exit == 0) {
				t.Errorf("passed is %t and the exit code %d, want %d:\n%s", report.Passed, report.Fault, test.exit, text)
			}
			if (found.Remedy == "") != (found.Status == passed) || strings.Contains(text, "hunter2") {
				t.Errorf("a problem must have a remedy, and show no password:\n%s", text)
			}
			if test.name == "healthy" && (world.Requests.Load() > 0 || slices.ContainsFunc(report.Checks, func(c doctor.Check) bool { return c.Status != passed })) {
				t.Errorf("want every check passed with no request, and there were %d:\n%s", world.Requests.Load(), text)
			}
		})
	}
}
