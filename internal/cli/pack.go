package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/teaching/pack"
)

func (a *app) packCommand() *cobra.Command {
	return cmdtree.Group("pack", i18n.T("Write, prove and export lessons of your own"), a.packNewCommand(), a.packCheckCommand(), a.packExportCommand())
}

func (a *app) packNewCommand() *cobra.Command {
	kind := pack.Kinds[0]
	cmd := &cobra.Command{
		Use: "new DIR [CHAPTER/LESSON]", Short: i18n.T("Add a working lesson to a pack, creating the pack if need be"),
		Example: "  cplab pack new hw1\n  cplab pack new hw1 hw1/node-keys --kind go",
		Args:    cmdtree.Between(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := pack.New(args[0], strings.Join(args[1:], ""), kind)
			if err == nil {
				cmd.Println(i18n.T("Added %s. Edit it in chapters/, exercises/ and solutions/, and then run: cplab pack check %s", id, shellQuote(args[0])))
			}
			return err
		},
	}
	cmdtree.Choice(cmd, cmd.Flags(), &kind, "kind", i18n.T("what the learner edits, and for Go its host"), pack.Kinds...)
	return cmd
}

// preparePack makes a command's first argument its --pack.
func (a *app) preparePack(cmd *cobra.Command, args []string) error {
	a.packPath = args[0]
	if err := a.prepare(cmd, args); err != nil {
		return err
	}
	return a.pack.RequireAnswers()
}

func (a *app) packCheckCommand() *cobra.Command {
	seed, times := int64(course.DefaultSeed), 1
	cmd := &cobra.Command{
		Use: "check DIR [ID...]", Short: i18n.T("Prove that each story runs, each starter fails and each reference passes"),
		Example: "  cplab pack check hw1\n  cplab pack check hw1 hw1/node-keys --seed 2027 --repeat 20",
		Args:    cmdtree.AtLeast(1), PersistentPreRunE: a.preparePack,
		RunE: func(cmd *cobra.Command, args []string) error {
			if times < 1 {
				return fault.Usage.Wrap(i18n.Errorf("--repeat must be at least 1"))
			}
			return a.checkPack(cmd.Context(), seed, times, args[1:], a.Out)
		},
	}
	cmd.Flags().Int64Var(&seed, "seed", seed, i18n.T("the value of ${seed}"))
	cmd.Flags().IntVar(&times, "repeat", times, i18n.T("run everything `N` times, to find a check that depends on chance"))
	return cmd
}

// checkPack proves the lessons that ids select. It prints each failure, and names on passes each lesson that has none.
func (a *app) checkPack(ctx context.Context, seed int64, times int, ids []string, passes io.Writer) error {
	c, err := a.pack.Course(seed)
	if err != nil {
		return err
	}
	lessons, err := c.Select(ids)
	if err != nil {
		return err
	}
	var failed error
	for _, lesson := range lessons {
		stop := a.showProgress(lesson.ID)
		err := a.pack.Prove(ctx, a.labs(), lesson, times)
		if stop(); ctx.Err() != nil || fault.KindOf(err) == fault.Environment {
			return cmp.Or(err, context.Cause(ctx))
		}
		mark, style := draw.Mark(err == nil)
		if err == nil {
			fmt.Fprintln(passes, style(mark+" "+lesson.ID))
			a.warnOfFreeMarks(ctx, lesson)
			continue
		}
		fmt.Fprintln(a.Out, style(mark+" "+lesson.ID))
		a.print(draw.Indent("  ", draw.Wrap(err.Error(), a.width()-2, draw.Plain)))
		failed = errReported
	}
	return failed
}

func (a *app) warnOfFreeMarks(ctx context.Context, lesson *course.Lesson) {
	if len(lesson.Terms.Shares) == 0 {
		return
	}
	checks, _ := grade.Grader{Labs: a.labs()}.Run(ctx, grade.Attempt{Lesson: lesson, Files: lesson.Starter}) // it has just been proved
	if credit := grade.Earned(lesson, checks); credit > 0 {
		a.warn(i18n.T("%s: any edit to the starter earns %.0f%% of the exercise; give no share to a check that the starter passes", lesson.ID, 100*credit))
	}
}

func (a *app) packExportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "export DIR OUT", Short: i18n.T("Write the students' copy, without solutions or answers, to a zip or a new folder"),
		Example: "  cplab pack export hw1 hw1-students.zip\n  cplab pack export hw1 hw1-students.zip --assignment hw1.yaml",
		Args:    cmdtree.Exactly(2), PersistentPreRunE: a.preparePack,
		RunE: func(cmd *cobra.Command, args []string) error {
			err := a.pack.Export(args[1], func() error { return a.checkPack(cmd.Context(), course.DefaultSeed, 1, nil, io.Discard) })
			if errors.Is(err, errReported) {
				return i18n.Errorf("nothing was written, since the pack fails its check; mend what is listed, and export it again")
			}
			if err == nil {
				cmd.Println(i18n.T("Wrote the students' copy. They begin with: cplab --pack %s", shellQuote(args[1])))
			}
			return err
		},
	}
}
