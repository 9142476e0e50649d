package learner

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/i18n"
)

const shownFrames = 5

var (
	crashHeading = regexp.MustCompile(`(?m)^(panic: |fatal error: |SIGQUIT: |runtime: goroutine stack exceeds).*`)
	crashCause   = regexp.MustCompile(`(?m)^(?:panic|fatal error): .*`)
	// A frame is a line that names the function, then one with its file. With
	// -trimpath the file starts with the module's path, and its version if it has one.
	exerciseFrame = regexp.MustCompile(`(?m)^\S*/[^/.\s]+\.(\S+)\(.*\)\n\t\S*?/((?:exercises|solutions)/\S+\.go:\d+)`)
)

func crashError(process *os.ProcessState, output string) error {
	if cause := crashCause.FindString(output); cause != "" {
		cause, _, _ = strings.Cut(cause, " [recovered")
		return errors.New(i18n.T("the code crashed with %s", cause) + frames(output))
	}
	message := i18n.T("the code ended the process (%s); return an error instead of calling os.Exit or log.Fatal", process)
	if last := strings.TrimSpace(output); last != "" {
		message += "\n" + i18n.T("its last output: %s", last)
	}
	return errors.New(message)
}

func hangError(limit time.Duration, stacks string) error {
	return errors.New(i18n.T("the code did not return within %s; look for a loop or a wait that never ends", limit) + frames(stacks))
}

func floodError() error {
	return i18n.Errorf("the code printed more than %d MB; look for a loop that prints without end", outputLimit>>20)
}

// frames lists the exercise's own stack frames, as paths in the workspace.
func frames(stacks string) string {
	var lines []string
	for _, match := range exerciseFrame.FindAllStringSubmatch(stacks, -1) {
		if line := fmt.Sprintf("\n%s: %s", match[2], match[1]); !slices.Contains(lines, line) && len(lines) < shownFrames {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "")
}
