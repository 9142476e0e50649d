package runner

import (
	"strings"
	"sync"

	"github.com/cplab/cplab/internal/base/textfile"
)

const (
	outputLimit = 4 << 20   // bytes between two commands, past which the child is ended
	shownLines  = 100       // lines between two commands that reach the timeline
	keptBytes   = 256 << 10 // of a crash report
)

// output reads what the child prints. It passes on the learner's own lines, and
// keeps the Go runtime's report of a crash.
type output struct {
	printed func(string)
	flooded func()

	mu     sync.Mutex
	bytes  int
	lines  int
	last   string
	report strings.Builder
}

func (o *output) add(line string) {
	o.mu.Lock()
	o.bytes += len(line)
	o.lines++
	flooded := o.bytes > outputLimit
	reporting := o.report.Len() > 0 || crashHeading.MatchString(line)
	show := !reporting && o.lines <= shownLines
	if reporting && o.report.Len() < keptBytes {
		o.report.WriteString(line)
	}
	o.last = line
	o.mu.Unlock()

	if flooded {
		o.flooded()
	} else if show {
		o.printed(textfile.Printable(strings.TrimRight(line, "\r\n")))
	}
}

func (o *output) forgive() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.bytes, o.lines = 0, 0
}

// text returns the crash report, or failing that the last line printed.
func (o *output) text() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.report.Len() > 0 {
		return textfile.Printable(o.report.String())
	}
	return textfile.Printable(o.last)
}
