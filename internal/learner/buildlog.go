package learner

import (
	"bytes"
	"strings"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
)

// Progress is how far the current build has come.
type Progress struct {
	Downloaded int // modules
	Compiled   int // packages
}

// warmBuild is the most packages that a build compiles once the cache is filled.
const warmBuild = 3

// String describes the build if it is a slow one, and is otherwise "".
func (p Progress) String() string {
	switch {
	case p.Compiled > warmBuild:
		return i18n.T("first build, slow just this once: %d packages compiled", p.Compiled)
	case p.Downloaded > 0:
		return i18n.T("first build, slow just this once: %d modules downloaded", p.Downloaded)
	}
	return ""
}

// Progress reports on the build that is running.
func (b *Builder) Progress() Progress {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.progress
}

func (b *Builder) setProgress(change func(*Progress)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(&b.progress)
}

// buildLog sorts the output of go build -v into progress and problems.
type buildLog struct {
	builder  *Builder
	partial  []byte
	problems strings.Builder
}

func (l *buildLog) Write(data []byte) (int, error) {
	l.partial = append(l.partial, data...)
	for {
		line, rest, complete := bytes.Cut(l.partial, []byte("\n"))
		if !complete {
			return len(data), nil
		}
		l.partial = rest
		switch {
		case bytes.HasPrefix(line, []byte("go: downloading ")):
			l.builder.setProgress(func(p *Progress) { p.Downloaded++ })
		case !bytes.ContainsAny(line, " :\t"): // an import path
			l.builder.setProgress(func(p *Progress) { p.Compiled++ })
		default:
			l.problems.WriteString(string(line) + "\n")
		}
	}
}

// CompileError is the compiler's complaints, each as a workspace's file:line:column.
type CompileError struct{ Problems []string }

func newCompileError(output string) *CompileError {
	var problems []string
	for line := range strings.Lines(textfile.Printable(output)) {
		if !strings.HasPrefix(line, "# ") {
			problems = append(problems, strings.TrimRight(line, "\n"))
		}
	}
	return &CompileError{Problems: problems}
}

func (e *CompileError) Error() string {
	return i18n.T("the code does not compile") + "\n" + strings.Join(e.Problems, "\n")
}
