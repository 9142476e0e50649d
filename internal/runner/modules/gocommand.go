package modules

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/runner"
)

var offline = from("off")

// from makes proxy the only source of modules, whatever GOPRIVATE says.
func from(proxy string) []string { return []string{"GOPROXY=" + proxy, "GONOPROXY=none"} }

func requireGo() error {
	if _, err := exec.LookPath("go"); err != nil {
		return fault.Environment.Wrap(i18n.Errorf("there is no go command on PATH; install Go from https://go.dev/dl"))
	}
	return nil
}

// Go runs the go command in dir as a check would, but for env, and returns its output.
// If it fails, the error is its complaint.
func Go(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := runner.GoCommand(ctx, dir, env, args...)
	cmd.Stderr = &complaint
	cmd.WaitDelay = time.Second // a git that go started may keep the pipes open
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if err != nil {
		return "", &goError{cause: err, complaint: complaint.String()}
	}
	return strings.TrimSpace(string(output)), nil
}

type goError struct {
	cause     error
	complaint string
}

// Error is the first problem. One missing module is otherwise reported for each import of it.
func (e *goError) Error() string {
	var problem []string
	for line := range strings.Lines(e.complaint) {
		if strings.HasPrefix(line, "go: downloading ") {
			continue
		}
		if len(problem) > 0 && !strings.HasPrefix(line, "\t") {
			break
		}
		problem = append(problem, strings.TrimSpace(line))
	}
	if len(problem) == 0 {
		return "go: " + e.cause.Error()
	}
	return strings.Join(problem, " ")
}
