package runner

import (
	"strings"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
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

// keptProblems bounds the bytes of a build's complaints.
const keptProblems = 64 << 10

// buildLog sorts the output of go build -v into progress and problems.
type buildLog struct {
	builder  *Builder
	silence  *time.Timer // put off by any output
	main     string      // the import path of the package that is built
	midLine  bool
	progress Progress
	problems strings.Builder
	// librariesReady is called when only the exercise's main is left to compile and link.
	librariesReady func()
}

func (l *buildLog) add(piece string) {
	l.silence.Reset(longestSilence)
	line, complete := strings.CutSuffix(piece, "\n")
	switch {
	case l.midLine: // the start of a long line is enough
	case strings.HasPrefix(line, "go: downloading "):
		l.progress.Downloaded++
	case line == l.main:
		l.librariesReady()
	case !strings.ContainsAny(line, " :\t"): // an import path
		l.progress.Compiled++
	case l.problems.Len() < keptProblems:
		l.problems.WriteString(line + "\n")
	}
	l.midLine = !complete
	l.publish(l.progress)
}

func (l *buildLog) end() { l.publish(Progress{}) }

// publish speaks only for a slow build, which a quick one beside it must not hide.
func (l *buildLog) publish(progress Progress) {
	if l.progress.String() == "" {
		return
	}
	l.builder.mu.Lock()
	defer l.builder.mu.Unlock()
	l.builder.progress = progress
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
