package kind

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"

	"sigs.k8s.io/kind/pkg/cluster"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// engine is the command of a container engine that kind can use.
type engine string

var engines = []engine{"docker", "nerdctl", "podman"}

func findEngine(ctx context.Context) (engine, error) {
	name, err := Engine(ctx)
	if err != nil {
		return "", fault.Environment.Wrap(i18n.Errorf("kind needs a container engine, and %s\nThe embedded cluster needs none: use --cluster embedded", err))
	}
	return engine(name), nil
}

// Engine names the first container engine that answers. kind's own detection is
// content with a client whose daemon is not running.
func Engine(ctx context.Context) (string, error) {
	var refusal string
	for _, e := range engines {
		if _, err := exec.LookPath(string(e)); err != nil {
			continue
		}
		output, err := e.command(ctx, "ps", "--quiet").CombinedOutput()
		if err == nil {
			return string(e), nil
		}
		if refusal == "" {
			refusal = i18n.T("%s does not answer: %s", e, lastLine(output))
		}
	}
	if refusal == "" {
		refusal = i18n.T("none of docker, nerdctl and podman is installed")
	}
	return "", errors.New(refusal)
}

func (e engine) command(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, string(e), args...)
}

func (e engine) provider(options ...cluster.ProviderOption) *cluster.Provider {
	runtime := cluster.ProviderWithDocker()
	switch e {
	case "nerdctl":
		runtime = cluster.ProviderWithNerdctl(string(e))
	case "podman":
		runtime = cluster.ProviderWithPodman()
	}
	return cluster.NewProvider(append(options, runtime)...)
}

// pull fetches an image that the engine lacks. kind would do so too, but silently,
// and nothing could interrupt it.
func (e engine) pull(ctx context.Context, image string, report func(string)) error {
	if e.command(ctx, "image", "inspect", image).Run() == nil {
		return nil
	}
	name, _, _ := strings.Cut(image, "@")
	report(i18n.T("pulling %s", name))
	var complaint bytes.Buffer
	cmd := e.command(ctx, "pull", image)
	cmd.Stderr = &complaint
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		report(i18n.T("pulling %s", name) + ": " + lines.Text())
	}
	if cmd.Wait() != nil {
		return i18n.Errorf("cannot pull %s: %s\nName a mirror or a preloaded image with --node-image", name, lastLine(complaint.Bytes()))
	}
	return nil
}

func lastLine(output []byte) string {
	text := strings.TrimSpace(string(output))
	return text[strings.LastIndex(text, "\n")+1:]
}
