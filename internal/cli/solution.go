package cli

import (
	"fmt"
	"path"
	"slices"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

func (a *app) solutionCommand() *cobra.Command {
	var all, apply bool
	var stage string
	cmd := &cobra.Command{
		Use: "solution ID...", Short: i18n.T("Show the reference as a diff from your files"),
		Example:           "  cplab solution xds/unchanged-version\n  cplab solution project/informer --stage connect --apply\n  cplab solution --all --apply",
		ValidArgsFunction: a.completeSelection(),
		RunE: func(_ *cobra.Command, args []string) error {
			if all == (len(args) > 0) {
				return fault.Usage.Wrap(i18n.Errorf("name the lessons, or give --all"))
			}
			lessons, err := a.course.Select(args)
			if err != nil {
				return err
			}
			open := slices.DeleteFunc(slices.Clone(lessons), (*course.Lesson).Sealed)
			if i := slices.IndexFunc(lessons, (*course.Lesson).Sealed); i >= 0 && (!all || len(open) == 0) {
				return fault.Usage.Wrap(i18n.Errorf("%s counts for marks, so its reference is with your instructor", lessons[i].ID))
			}
			w, err := a.workspace()
			for _, lesson := range open {
				if err == nil && stage != "" {
					lesson, err = lesson.AtStage(stage)
				}
				if err != nil {
					break
				}
				if apply {
					backup, failure := w.ApplySolution(lesson)
					err = a.printReplaced(w, i18n.T("%s now has the reference.", lesson.ID), backup, failure)
				} else {
					err = a.printSolution(w, lesson)
				}
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, i18n.T("every lesson"))
	cmd.Flags().BoolVar(&apply, "apply", false, i18n.T("write the reference's files and answers, keeping a backup"))
	cmd.Flags().StringVar(&stage, "stage", "", i18n.T("of a project, the reference as it is after this `STAGE`"))
	cmd.MarkFlagsMutuallyExclusive("all", "stage")
	return cmd
}

func (a *app) printSolution(w *workspace.Workspace, lesson *course.Lesson) error {
	own, err := w.Files(lesson)
	if err != nil {
		return err
	}
	if own.Equal(lesson.Reference) && len(own) > 0 {
		fmt.Fprintln(a.Out, "# "+i18n.T("%s: your files are the reference.", lesson.ID))
	}
	for _, name := range own.With(lesson.Reference).Names() {
		if !lesson.Project && lesson.Reference[name] == nil {
			continue
		}
		file := path.Join(lesson.Dir(), name)
		fmt.Fprint(a.Out, textfile.Printable(udiff.Unified("a/"+file, "b/"+file, string(own[name]), string(lesson.Reference[name]))))
	}
	for _, question := range lesson.Questions {
		fmt.Fprintf(a.Out, "# cplab answer %s %s %s\n", lesson.ID, question.ID, course.Letter(slices.Index(question.Choices, lesson.Answers[question.ID])))
	}
	return nil
}
