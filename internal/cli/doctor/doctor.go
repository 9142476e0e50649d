// Package doctor checks that a machine can run the course, and says how to mend it.
package doctor

import (
	"cmp"
	"context"
	"io/fs"
	"sync"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/runner/confine"
)

// Machine is what is examined.
type Machine struct {
	// Version is cplab's, and Files its course and Go module.
	Version string
	Files   fs.FS

	FreeSpace func(dir string) (bytes uint64, err error)
	Terminal  Terminal
	Probe     func(context.Context) (confine.Enforced, error)
	// Engine names a container engine that answers, or says why none does.
	Engine func(context.Context) (string, error)
	// Kubernetes names the kube-apiserver that a local cluster would run, or says what is missing.
	Kubernetes func() (string, error)
	// Envoy finds the Envoy that labs would run, or says why there is none.
	Envoy func(context.Context) (path, version string, err error)
	// Cluster is the one that the command line asks for, or "".
	Cluster   string
	Workspace func() (*workspace.Workspace, error)
	Outdated  func(*workspace.Workspace) bool
}

// Status is how a check came out.
type Status string

// A warning is something that the course can do without.
const (
	Passed  Status = "passed"
	Warning Status = "warning"
	Failed  Status = "failed"
	Skipped Status = "skipped" // an earlier failure leaves nothing to check
)

// Check is one finding. Unless it passed or was skipped, it has a remedy.
type Check struct {
	Name    string `json:"name"`
	Status  Status `json:"status"`
	Message string `json:"message"`
	Remedy  string `json:"remedy,omitempty"`

	// fault is a failure's, if it is not the environment's.
	fault fault.Kind
}

// Report is every check's finding.
type Report struct {
	Version string  `json:"version"`
	Passed  bool    `json:"passed"`
	Checks  []Check `json:"checks"`
	// Fault is the gravest among the failed checks.
	Fault fault.Kind `json:"-"`
}

// Examine runs every check.
func Examine(ctx context.Context, m Machine) Report {
	w, unopened := m.Workspace()
	if unopened == nil {
		m.Cluster = cmp.Or(m.Cluster, w.Settings.Cluster)
	}
	// The engine and the network may each keep us waiting.
	var engine Check
	var asking sync.WaitGroup
	asking.Go(func() { engine = m.checkEngine(ctx) })
	tools := m.checkTools(ctx)
	asking.Wait()

	report := Report{Version: m.Version, Passed: true, Checks: []Check{
		tools.goCommand.named("go"),
		tools.modules.named("modules"),
		m.checkDisk(tools.caches).named("disk"),
		m.checkConfinement(ctx).named("confinement"),
		m.Terminal.check().named("terminal"),
		m.checkKubernetes().named("kubernetes"),
		engine.named("engine"),
		m.checkEnvoy(ctx).named("envoy"),
		m.checkWorkspace(w, unopened).named("workspace"),
	}}
	for _, check := range report.Checks {
		if check.Status == Failed {
			report.Passed, report.Fault = false, max(report.Fault, cmp.Or(check.fault, fault.Environment))
		}
	}
	return report
}

func (c Check) named(name string) Check {
	c.Name = name
	return c
}

func passed(message string) Check { return Check{Status: Passed, Message: message} }

func warning(message, remedy string) Check {
	return Check{Status: Warning, Message: message, Remedy: remedy}
}

func failed(message, remedy string) Check {
	return Check{Status: Failed, Message: message, Remedy: remedy}
}
