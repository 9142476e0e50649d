package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/tutor"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/ui/tui"
)

// defaultWorkspace is the folder that cplab offers to create.
const defaultWorkspace = "cplab-workspace"

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use: "init DIR", Short: i18n.T("Create a workspace"), Args: cmdtree.Exactly(1),
		Annotations: map[string]string{keptPacks: ofNoWorkspace},
		RunE: func(cmd *cobra.Command, args []string) error {
			// First without a workspace, so that a missing engine leaves none behind.
			if err := a.chooseCluster(cmd.Context(), nil, false); err != nil {
				return err
			}
			w, err := a.create(args[0])
			if err != nil {
				return err
			}
			if err := w.SetCluster(a.cluster, a.nodeImage); err != nil {
				return err
			}
			cmd.Println(i18n.T("Created a workspace. To begin: cd %s && cplab", shellQuote(args[0])))
			return nil
		},
	}
}

func (a *app) create(dir string) (*workspace.Workspace, error) {
	module, err := runner.WorkspaceFiles(a.files)
	if err != nil {
		return nil, err
	}
	w, err := workspace.Create(dir, a.course, module)
	if err != nil {
		return nil, err
	}
	return w, a.rememberLanguage(w)
}

func (a *app) rememberLanguage(w *workspace.Workspace) error {
	if a.language == "" || w.Settings.Language == i18n.Current() {
		return nil
	}
	return w.SetLanguage(i18n.Current())
}

func (a *app) learnCommand() *cobra.Command {
	var lineByLine bool
	cmd := &cobra.Command{
		Use: "learn [ID]", Short: i18n.T("Step through lessons, from the next unfinished one"),
		Annotations: map[string]string{keptPacks: ofDefaultWorkspace},
		Example:     "  cplab learn\n  cplab learn xds/unchanged-version\n  cplab learn index --plain",
		Args:        cmdtree.AtMost(1), ValidArgsFunction: completeFirst(a.lessonIDs),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.learn(cmd.Context(), strings.Join(args, ""), lineByLine)
		},
	}
	cmd.Flags().BoolVar(&lineByLine, "plain", false, i18n.T("go line by line, without the full-screen interface"))
	a.addRecordFlag(cmd)
	a.addEnvoyFlag(cmd)
	return cmd
}

func (a *app) learn(ctx context.Context, id string, lineByLine bool) error {
	lessons, err := a.course.Select(strings.Fields(id))
	if err != nil {
		return err
	}
	w, err := a.workspaceOrOffer(ctx)
	if err != nil {
		return err
	}
	lesson, err := currentLesson(w, lessons)
	if err != nil {
		return err
	}
	if err := a.chooseCluster(ctx, w, session.UsesCluster(lesson.Parts) && !lesson.Project); err != nil {
		return err
	}
	return a.withServedLab(w.Dir, func(s servedLab) error { return a.teach(ctx, s, tutor.Options{Workspace: w}, lesson, lineByLine) })
}

// showFreeLab shows a chapter's running lab, with its things to try.
func (a *app) showFreeLab(ctx context.Context, slot *session.Session, chapter *course.Chapter, cwd string) error {
	options := tui.Options{Lab: slot, Title: "cplab up " + chapter.ID, View: chapter.View, Dir: cwd}
	if len(chapter.Try) > 0 {
		free, err := tutor.StartFree(slot, chapter)
		if err != nil {
			return err
		}
		defer free.Close()
		options.Tutor = free
	}
	return a.showTUI(ctx, options)
}

// currentLesson is the next of lessons to take, or the first if all are passed.
func currentLesson(w *workspace.Workspace, lessons []*course.Lesson) (*course.Lesson, error) {
	lesson, err := tutor.NextOnPath(w, lessons)
	return cmp.Or(lesson, lessons[0]), err
}

func (a *app) workspaceOrOffer(ctx context.Context) (*workspace.Workspace, error) {
	w, missing := a.workspace()
	if errors.Is(missing, workspace.ErrNotFound) && a.dir == "" {
		// The last run may have created one here.
		a.dir = defaultWorkspace
		if earlier, err := a.workspace(); !errors.Is(err, workspace.ErrNotFound) {
			w, missing = earlier, err
		}
	}
	switch {
	case missing == nil:
		a.chooseLanguage()
		return w, a.rememberLanguage(w)
	case errors.Is(missing, workspace.ErrNotFound) && a.confirm(ctx, i18n.T("There is no workspace yet. Create one in %s?", a.dir)):
		return a.create(a.dir)
	}
	return nil, missing
}

// confirm asks a question to which enter says yes, and the end of input no.
func (a *app) confirm(ctx context.Context, question string) bool {
	fmt.Fprint(a.Err, question, " [Y/n] ")
	answer := make(chan bool, 1)
	go func() {
		// One byte at a time, which leaves the rest of a piped script unread.
		var line []byte
		for b := make([]byte, 1); ; line = append(line, b[0]) {
			if _, err := a.In.Read(b); err != nil || b[0] == '\n' {
				reply := strings.ToLower(strings.TrimSpace(string(line)))
				answer <- err == nil && reply == "" || reply == "y" || reply == "yes"
				return
			}
		}
	}()
	if !isTerminal(a.In) {
		defer fmt.Fprintln(a.Err)
	}
	select {
	case yes := <-answer:
		return yes
	case <-ctx.Done():
		return false
	}
}
