package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/tutor"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

func addThemeFlag(cmd *cobra.Command, initial string) (use func()) {
	theme := initial
	cmdtree.Choice(cmd, cmd.Flags(), &theme, "theme", i18n.T("high-contrast colours, or the terminal's own"), "dark", "light", "terminal")
	return func() {
		if colours, ok := draw.Themes[theme]; ok {
			colours.Use()
		}
	}
}

func (a *app) demoCommand() *cobra.Command {
	var step string
	var lineByLine bool
	cmd := &cobra.Command{
		Use: "demo [ID]", Short: i18n.T("Show a lesson to a class, broken and then fixed"),
		Long: i18n.T(`Show a lesson at a projector, one picture at a time. It needs no workspace and no
Go. PgDn and PgUp move; cplab watch --notes, in a second terminal, has the notes.`),
		Example: "  cplab demo crd/stale-generation --step break --theme light",
		Args:    cmdtree.AtMost(1), ValidArgsFunction: completeFirst(a.lessonIDs),
	}
	useTheme := addThemeFlag(cmd, "dark")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		lessons, err := a.course.Select(args)
		if err != nil {
			return err
		}
		demo := &tutor.Demo{Step: -1}
		if step != "" {
			if demo.Step, err = tutor.FindStep(lessons[0], step); err != nil {
				return err
			}
		}
		if !lineByLine {
			useTheme()
		}
		return a.demo(cmd.Context(), demo, lessons[0], lineByLine)
	}
	cmd.Flags().StringVar(&step, "step", "", i18n.T("begin at this `STEP`, given by its id or its number"))
	cmd.Flags().BoolVar(&lineByLine, "plain", false, i18n.T("go line by line, without the full-screen interface"))
	a.addRecordFlag(cmd)
	a.addEnvoyFlag(cmd)
	return cmd
}

func (a *app) demo(ctx context.Context, demo *tutor.Demo, lesson *course.Lesson, lineByLine bool) error {
	place, err := a.labPlace()
	if err != nil {
		return err
	}
	if err := a.chooseCluster(ctx, nil, session.UsesCluster(lesson.Parts) && !lesson.Project); err != nil {
		return err
	}
	dir, err := rundir.Claim("")
	if err != nil {
		return err
	}
	defer dir.Release()
	scratch, err := workspace.Create(filepath.Join(dir.Path, "scratch"), a.course, nil)
	if err != nil {
		return err
	}
	demo.Fixtures = filepath.Join(dir.Path, "files")
	return a.withServedLab(place, func(s servedLab) error {
		s.dir = demo.Fixtures
		return a.teach(ctx, s, tutor.Options{Workspace: scratch, Demo: demo}, lesson, lineByLine)
	})
}
