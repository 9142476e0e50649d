package lint

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/base/process"
)

// runLimit is reached only by an Envoy that hangs.
const runLimit = 2 * time.Minute

// refusal is why Envoy did not accept a configuration.
type refusal struct {
	message string
	// inconclusive says that the cause is this machine or this Envoy, and not the configuration.
	inconclusive bool
}

var (
	// A generated validator's message follows a dump of the whole configuration, secrets included.
	objection   = regexp.MustCompile(`(?s)error initializing configuration '/dev/fd/0': (?:.*(Proto constraint validation failed))?(.*)`)
	missingFile = regexp.MustCompile(`Invalid path: |unable to read file|Unable to open |unable to add filesystem watch|does not exist`)
)

// validate runs Envoy's validate mode, and returns nil if it accepts. The configuration goes
// through a pipe, so that the keys in it reach no disk.
func validate(ctx context.Context, program string, bootstrap proto.Message) (*refusal, error) {
	config, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(bootstrap)
	if err != nil {
		return &refusal{err.Error(), true}, nil //nolint:nilerr // one resource is at fault, and the search finds it
	}
	ctx, cancel := patience.WithLimit(ctx, runLimit, i18n.Errorf("Envoy gave no answer within %s", runLimit))
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--mode", "validate", "--config-path", "/dev/fd/0", "--disable-hot-restart", "--concurrency", "1",
		"--service-node", standIn, "--service-cluster", standIn, "--log-level", "critical", "--log-format", "%v")
	cmd.Stdin = bytes.NewReader(config)
	var printed strings.Builder
	running, err := process.Start(cmd, process.Options{Printed: func(line string) { printed.WriteString(line) }})
	if err != nil {
		return nil, err
	}
	_, err = running.Wait()
	said := strings.TrimSpace(printed.String())
	switch match := objection.FindStringSubmatch(said); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err == nil && strings.Contains(said, "configuration '/dev/fd/0' OK"):
		return nil, nil
	case err == nil:
		return nil, i18n.Errorf("%s does not answer as Envoy does", program)
	case match != nil:
		return &refusal{oneLine(match[1] + match[2]), missingFile.MatchString(match[2])}, nil
	}
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		return nil, err
	}
	first, _, _ := strings.Cut(said, "\n")
	return &refusal{oneLine(first + " (" + err.Error() + ")"), true}, nil
}

func oneLine(text string) string {
	const longest = 600
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > longest {
		// The cause is as often at the end.
		return string(line[:longest/2]) + " … " + string(line[len(line)-longest/2:])
	}
	return string(line)
}
