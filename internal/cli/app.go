package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/runner"
)

// app is what every command shares.
type app struct {
	Streams
	material
	files   fs.FS
	course  *course.Course
	builder *runner.Builder

	dir       string // -C
	language  string // --lang
	cluster   string // --cluster
	nodeImage string // --node-image

	envoy       bool   // --envoy
	xdsUpstream string // --xds-upstream
	record      string // --record
	ascii       bool   // --ascii

	kindOnce sync.Once
	kind     *kind.Clusters // see clusters
}

func (a *app) labs() script.Labs {
	labs := script.Labs{Builder: a.builder, Local: a.cluster == workspace.ClusterLocal, EnvoyInStories: a.envoy, XDSUpstream: a.xdsUpstream}
	if a.cluster == workspace.ClusterKind {
		labs.Kind = a.clusters()
	}
	return labs
}

// progress describes slow work in the background, or returns "".
func (a *app) progress() string {
	return cmp.Or(a.clusters().Progress(), a.builder.Progress().String())
}

// chooseLanguage prefers the flag, then the workspace's choice, then the locale.
func (a *app) chooseLanguage() {
	name := a.language
	if w, err := a.findWorkspace(); err == nil && name == "" {
		name = string(w.Settings.Language)
	}
	if language, ok := i18n.Parse(name); ok {
		i18n.Use(language)
	}
}

// chooseLanguageFrom reads the flags with a spare tree, since the real one's help
// is translated as it is built.
func (a *app) chooseLanguageFrom(args []string) {
	spare := &app{}
	if cmd, rest, err := spare.rootCommand().Find(args); err == nil {
		cmd.InitDefaultHelpFlag()
		_ = cmd.ParseFlags(rest) // the real tree reports what is wrong with them
	}
	spare.chooseLanguage()
}

func (a *app) findWorkspace() (*workspace.Workspace, error) {
	if a.dir != "" {
		return workspace.Open(a.dir)
	}
	return workspace.Find(".")
}

// workspace opens the workspace, and adds any lessons that it has never had.
func (a *app) workspace() (*workspace.Workspace, error) {
	w, err := a.findWorkspace()
	if err != nil {
		return nil, err
	}
	module, err := runner.WorkspaceFiles(a.files)
	if err != nil {
		return nil, err
	}
	if w.Outdated(a.course, module) {
		a.warn(i18n.T("the course has changed since this workspace got its files; run cplab upgrade, which keeps your edits"))
	}
	return w, w.Supply(a.course, module)
}

// lesson opens the workspace, and finds a lesson.
func (a *app) lesson(id string) (*workspace.Workspace, *course.Lesson, error) {
	lesson, err := a.course.Lesson(id)
	if err != nil {
		return nil, nil, err
	}
	w, err := a.workspace()
	return w, lesson, err
}

// labPlace names the place of the running lab, for package control.
func (a *app) labPlace() (string, error) {
	w, err := a.findWorkspace()
	if errors.Is(err, workspace.ErrNotFound) && a.dir == "" {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return w.Dir, nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (a *app) interactive() bool {
	return isTerminal(a.In) && isTerminal(a.Out) && os.Getenv("TERM") != "dumb"
}

// width is that of the output. Into a pipe nothing is wrapped, so grep finds whole sentences.
func (a *app) width() int {
	if width, _, err := term.GetSize(int(a.Out.Fd())); err == nil && width > 0 {
		return min(width, 100)
	}
	return 1000
}

func (a *app) print(lines []string) {
	for _, line := range lines {
		fmt.Fprintln(a.Out, draw.Signs(strings.TrimRight(line, " ")))
	}
}

func printJSON[T any](a *app, value T) error {
	encoder := json.NewEncoder(a.Out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return fault.Environment.Wrap(encoder.Encode(value))
}

// showProgress says on stderr what is taking long, until stop is called. A terminal
// gets one line that is rewritten; a log gets a line now and then, during a build or
// the creation of a cluster.
func (a *app) showProgress(what string) (stop func()) { return a.showWork(what, a.progress) }

// showWork is showProgress for work that progress describes.
func (a *app) showWork(what string, progress func() string) (stop func()) {
	live, gap := isTerminal(a.Err), 10*time.Second
	if live {
		gap = 250 * time.Millisecond
	}
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(gap)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				if work := progress(); live {
					fmt.Fprint(a.Err, "\r\x1b[K", draw.Cut(strings.TrimSuffix(what+": "+work, ": "), 78))
				} else if work != "" {
					fmt.Fprintln(a.Err, work)
				}
			case <-done:
				if live {
					fmt.Fprint(a.Err, "\r\x1b[K")
				}
				return
			}
		}
	}()
	return func() {
		close(done)
		<-stopped
	}
}

// completeFirst completes only a command's first argument.
func completeFirst(words func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return words(), cobra.ShellCompDirectiveNoFileComp
	}
}

func (a *app) completeSelection() cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return append(a.chapterIDs(), a.lessonIDs()...), cobra.ShellCompDirectiveNoFileComp
	}
}

// These are read only once a command runs.
func (a *app) lessonIDs() []string  { return a.course.LessonIDs() }
func (a *app) chapterIDs() []string { return a.course.ChapterIDs() }
