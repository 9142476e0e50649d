package runner

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/process"
	"github.com/cplab/cplab/lab/wire"
)

const shownFrames = 5

var (
	crashHeading = regexp.MustCompile(`(?m)^(panic: |fatal error: |SIGQUIT: |runtime: out of memory|runtime: goroutine stack exceeds).*`)
	crashCause   = regexp.MustCompile(`(?m)^(?:panic|fatal error): .*`)
	outOfMemory  = regexp.MustCompile(`(?m)^fatal error: (out of memory|runtime: (out of memory|cannot allocate memory)|failed to reserve)`)
	// A frame is a line that names the function, then one with its file. With
	// -trimpath the file starts with the module's path, and its version if it has one.
	exerciseFrame = regexp.MustCompile(`(?m)^\S*/[^/.\s]+\.(\S+)\(.*\)\n\t\S*?/((?:exercises|solutions)/\S+\.go:\d+)`)
)

// ErrKilled is in the error for a process that something outside the lab has ended. The
// same work may well succeed if it is done again.
var ErrKilled = errors.New("killed")

type killed struct{ error }

func (killed) Is(target error) bool { return target == ErrKilled }

func killedError(what string) error {
	return fault.Environment.Wrap(killed{i18n.Errorf("something outside cplab killed %s, as happens when memory runs out; free some memory, and try again", what)})
}

// peakMemory is the most that a process had resident, in bytes.
func peakMemory(ended *os.ProcessState) int64 {
	usage, _ := ended.SysUsage().(*syscall.Rusage)
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}

// wanted is the size of the heap that a report of a failed allocation describes, or 0.
func wanted(output string) int64 {
	var block, inUse int64
	_, _ = fmt.Sscanf(output, "runtime: out of memory: cannot allocate %d-byte block (%d in use)", &block, &inUse)
	return block + inUse
}

// crashError says why a child ended unasked. Running out of memory is the code's fault only
// if it went past its limit. Confined code cannot kill itself, so a kill is from outside.
func crashError(ended *os.ProcessState, output string) error {
	switch starved := outOfMemory.MatchString(output); {
	case (starved || process.KilledFromOutside(ended)) && max(wanted(output), peakMemory(ended)) > wire.MemoryLimit:
		return errors.New(i18n.T("the code asked for more than %d MB of memory", wire.MemoryLimit>>20) + frames(output))
	case process.KilledFromOutside(ended):
		return killedError(i18n.T("the process of the code under study"))
	case starved:
		return fault.Environment.Wrap(i18n.Errorf("the machine has too little memory for the code under study; free some, or raise the limit that ulimit -v shows"))
	}
	if cause := crashCause.FindString(output); cause != "" {
		cause, _, _ = strings.Cut(cause, " [recovered")
		return errors.New(i18n.T("the code crashed with %s", cause) + frames(output))
	}
	message := i18n.T("the code ended the process (%s); return an error instead of calling os.Exit or log.Fatal", ended)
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
