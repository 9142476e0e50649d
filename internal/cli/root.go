// Package cli is cplab's commands, and the one place where an error becomes an exit code.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/liblog"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/runner"
)

// Streams are a process's standard files.
type Streams struct{ In, Out, Err *os.File }

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

// interrupted is the exit code that a shell gives a command ended by Ctrl-C.
const interrupted = 130

// Main runs a command line, and returns its exit code. files holds the course and
// the module that exercises build in.
func Main(files fs.FS, args []string, streams Streams) int {
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals()...)
	defer stop()

	a := &app{Streams: streams, files: files, course: &course.Course{}, builder: runner.NewBuilder(files)}
	defer a.builder.Close()
	i18n.Use(i18n.FromLocale(os.Getenv))

	a.chooseLanguageFrom(args)
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	code, passedOn := errors.AsType[exitCode](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return interrupted
	case passedOn:
		return int(code)
	case !errors.Is(err, errReported):
		fmt.Fprintln(streams.Err, "cplab:", textfile.Printable(err.Error()))
		if log := liblog.Path(); log != "" && fault.KindOf(err) == fault.Environment {
			fmt.Fprintln(streams.Err, i18n.T("The libraries' log may say more: %s", log))
		}
	}
	return int(fault.KindOf(err))
}

// endingSignals leaves out a hang-up under nohup, since listening for it would undo that.
func endingSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "cplab",
		Short: i18n.T("Learn Envoy and Kubernetes control planes by breaking real ones"),
		Long: i18n.T(`cplab teaches go-control-plane's SnapshotCache, client-go's Indexer, and CRD and
controller design. With no command, it opens your next unfinished lesson.`),
		Version:           version(),
		Args:              cmdtree.NoUnknownCommand,
		PersistentPreRunE: a.prepare,
		Annotations:       map[string]string{keptPacks: ofDefaultWorkspace},
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.learn(cmd.Context(), "", false) },
	}
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)

	flags := root.PersistentFlags()
	flags.StringVarP(&a.dir, "workspace", "C", "", i18n.T("the workspace `DIR` (default: the nearest at or above this folder)"))
	_ = root.MarkPersistentFlagDirname("workspace")
	flags.BoolVar(&a.ascii, "ascii", os.Getenv("CPLAB_ASCII") != "", i18n.T("draw with ASCII signs only (also CPLAB_ASCII=1)"))
	cmdtree.Choice(root, flags, &a.language, "lang", i18n.T("the language"), string(i18n.English), string(i18n.Chinese))

	addGroup(root, i18n.T("Learning:"), a.learnCommand(), a.initCommand(), a.listCommand(), a.checkCommand(),
		a.answerCommand(), a.hintCommand(), a.glossaryCommand(), a.solutionCommand(), a.exportCommand(), a.resetCommand(), a.upgradeCommand())
	addGroup(root, i18n.T("Homework:"), a.submitCommand(), a.gradeCommand(), a.packCommand())
	addGroup(root, i18n.T("Teaching:"), a.demoCommand(), a.replayCommand())
	addGroup(root, i18n.T("A running lab:"), a.upCommand(), a.envCommand(), a.doCommand(), a.stateCommand(), a.watchCommand())
	addGroup(root, i18n.T("Your own files and programs:"), a.runCommand(), a.exploreCommand(), a.lintCommand())
	addGroup(root, i18n.T("This machine:"), a.doctorCommand(), a.modulesCommand())
	root.AddCommand(&cobra.Command{
		Use: "version", Short: i18n.T("Print cplab's version"), Args: cmdtree.Exactly(0),
		Run: func(cmd *cobra.Command, _ []string) { cmd.Println("cplab", version()) },
	})
	a.addClusterOptions(root)
	a.addMaterialOptions(root)
	root.InitDefaultCompletionCmd()
	return cmdtree.Finish(root)
}

// prepare applies the global flags.
func (a *app) prepare(cmd *cobra.Command, args []string) error {
	if a.ascii {
		draw.UseASCII()
	}
	if !a.needsLessons(cmd, args) {
		return nil
	}
	return a.chooseLessons(cmd)
}

// needsLessons spares the commands that scripts call again and again the time to read the course.
func (a *app) needsLessons(cmd *cobra.Command, args []string) bool {
	without := slices.Contains([]string{"do", "state", "env", "lint", "run", "explore", "version"}, cmd.Name()) || cmd.Name() == "up" && len(args) == 0
	return !without || a.packPath+a.assignmentPath != ""
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}
