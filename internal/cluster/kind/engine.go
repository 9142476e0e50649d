package kind

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"

	"sigs.k8s.io/kind/pkg/cluster"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// engine is the command of a container engine that kind can use.
type engine string

// providerVariable is kind's own way to choose an engine.
const providerVariable = "KIND_EXPERIMENTAL_PROVIDER"

var (
	// engines are looked for in this order, as kind does.
	engines = []engine{"docker", "nerdctl", "finch", "podman"}
	// choices are the values of providerVariable.
	choices = []string{"docker", "nerdctl", "finch", "nerdctl.lima", "podman"}
)

func findEngine(ctx context.Context) (engine, error) {
	name, err := Engine(ctx)
	if err != nil {
		return "", fault.Environment.Wrap(i18n.Errorf("kind needs a container engine, and %s\nThe embedded cluster needs none: use --cluster embedded", err))
	}
	return engine(name), nil
}

// Engine names the chosen container engine, or else the first that answers. kind's own
// detection is content with a client whose daemon is not running.
func Engine(ctx context.Context) (string, error) {
	if chosen := os.Getenv(providerVariable); chosen != "" {
		if !slices.Contains(choices, chosen) {
			return "", i18n.Errorf("%s is %q; choose from: %s", providerVariable, chosen, strings.Join(choices, ", "))
		}
		if _, err := exec.LookPath(chosen); err != nil {
			return "", i18n.Errorf("%s names %s, which is not installed", providerVariable, chosen)
		}
		return chosen, engine(chosen).answers(ctx)
	}
	var refusal error
	for _, e := range engines {
		if _, err := exec.LookPath(string(e)); err != nil || e.isShim(ctx) {
			continue
		}
		err := e.answers(ctx)
		if err == nil {
			return string(e), nil
		}
		refusal = cmp.Or(refusal, err)
	}
	return "", cmp.Or(refusal, i18n.Errorf("none of docker, nerdctl and podman is installed"))
}

func (e engine) answers(ctx context.Context) error {
	if output, err := e.command(ctx, "ps", "--quiet").CombinedOutput(); err != nil {
		return i18n.Errorf("%s does not answer: %s", e, lastLine(output))
	}
	return nil
}

// isShim reports whether docker is another engine under that name, as with podman-docker. kind
// drives each engine in its own way, and so takes only a docker that says it is Docker.
func (e engine) isShim(ctx context.Context) bool {
	if e != "docker" {
		return false
	}
	version, err := e.command(ctx, "-v").Output()
	return err == nil && !bytes.HasPrefix(version, []byte("Docker version"))
}

func (e engine) command(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, string(e), args...)
}

func (e engine) provider(options ...cluster.ProviderOption) *cluster.Provider {
	runtime := cluster.ProviderWithDocker()
	switch e {
	case "nerdctl", "finch", "nerdctl.lima":
		runtime = cluster.ProviderWithNerdctl(string(e))
	case "podman":
		runtime = cluster.ProviderWithPodman()
	}
	return cluster.NewProvider(append(options, runtime)...)
}

// reference is the name under which kind will look for an image. Podman assumes no registry,
// so kind spells out Docker's, and drops a tag that stands beside a digest.
func (e engine) reference(image string) string {
	if e != "podman" {
		return image
	}
	name, digest, pinned := strings.Cut(image, "@")
	switch host, _, hasPath := strings.Cut(name, "/"); {
	case !hasPath:
		name = "docker.io/library/" + name
	case !strings.ContainsAny(host, ".:") && host != "localhost":
		name = "docker.io/" + name
	}
	if !pinned {
		return name
	}
	if tag := strings.LastIndex(name, ":"); tag > strings.LastIndex(name, "/") {
		name = name[:tag]
	}
	return name + "@" + digest
}

// pull fetches an image that the engine lacks. kind would do so too, but silently,
// and nothing could interrupt it.
func (e engine) pull(ctx context.Context, image string, report func(string)) error {
	if e.command(ctx, "image", "inspect", e.reference(image)).Run() == nil {
		return nil
	}
	name, _, _ := strings.Cut(image, "@")
	report(i18n.T("pulling %s", name))
	var complaint bytes.Buffer
	cmd := e.command(ctx, "pull", e.reference(image))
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
