package envoy

import (
	"context"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/process"
	"github.com/cplab/cplab/internal/base/rundir"
)

const (
	keptLines = 5
	// adminLine begins the line that Envoy logs once its admin API has a port.
	adminLine = "admin address: "
)

var commonArgs = []string{"--concurrency", "1", "--disable-hot-restart", "--component-log-level", "admin:info", "--log-format", "%v"}

// Process is a running Envoy. It is safe for concurrent use.
type Process struct {
	*process.Process
	// Admin is the address of its admin API.
	Admin string

	dir  *rundir.Dir
	http *http.Client

	mu       sync.Mutex
	warnings []string
}

// Start runs the Envoy that Find finds, and returns once its admin API listens. warned is called
// with each warning that it logs, and may be called before Start returns.
func Start(ctx context.Context, bootstrap Bootstrap, warned func(line string)) (*Process, error) {
	path, err := Find()
	if err != nil {
		return nil, err
	}
	dir, err := rundir.Claim("")
	if err != nil {
		return nil, err
	}
	p := &Process{dir: dir}
	// A file, since it may hold a key, and arguments are for every user to see.
	file := filepath.Join(dir.Path, "bootstrap.json")
	if err = bootstrap.write(file); err == nil {
		cmd := exec.Command(path, append([]string{"--config-path", file, "--drain-time-s", "0", "--log-level", "warning"}, commonArgs...)...)
		cmd.Dir, cmd.Env = dir.Path, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
		err = p.launch(ctx, cmd, nil, warned)
	}
	if err != nil {
		dir.Release()
		return nil, fault.Environment.Wrap(i18n.Errorf("%s did not start: %v", path, err))
	}
	return p, nil
}

// launch returns once the admin API listens, or else with the process ended.
func (p *Process) launch(ctx context.Context, cmd *exec.Cmd, start func(*exec.Cmd) error, warned func(string)) (err error) {
	p.http = &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	admin := make(chan string, 1)
	p.Process, err = process.Start(cmd, process.Options{Launch: start, Printed: func(line string) {
		line = strings.TrimSpace(line)
		if address, found := strings.CutPrefix(line, adminLine); found && len(admin) == 0 {
			admin <- address
		} else if line != "" {
			p.keep(line)
			warned(line)
		}
	}})
	if err != nil {
		return err
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = p.Wait() // its last words say more
	}()
	select {
	case p.Admin = <-admin:
		return nil
	case <-ended:
		return errors.New(strings.Join(append(p.Warnings(), p.Exit()), "; "))
	case <-ctx.Done():
		p.kill()
		return context.Cause(ctx)
	}
}

func (p *Process) keep(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.warnings = append(slices.DeleteFunc(p.warnings, func(earlier string) bool { return earlier == line }), line)
	p.warnings = p.warnings[max(0, len(p.warnings)-keptLines):]
}

// Warnings returns the last few different lines that it has logged, oldest first.
func (p *Process) Warnings() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.warnings)
}

// Exit waits for it to end, and says how it did.
func (p *Process) Exit() string {
	ended, _ := p.Wait() // the error says the same
	return ended.String()
}

// Stop ends it, and deletes its folder.
func (p *Process) Stop() {
	p.kill()
	p.dir.Release()
}

func (p *Process) kill() {
	p.Signal(syscall.SIGKILL)
	_, _ = p.Wait() // killed, as asked
}
