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
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := pack.New(args[0], strings.Join(args[1:], ""), kind)
			if err == nil {
				cmd.Println(i18n.T("Added %s. Edit it in chapters/, exercises/ and solutions/, and then run: cplab pack check %s", id, shellQuote(args[0])))
			}
			return err
		},
	}
	cmdtree.Choice(cmd, cmd.Flags(), &kind, "kind", i18n.T("what the learner does"), pack.Kinds...)
	return cmd
}

func (a *app) packCheckCommand() *cobra.Command {
	seed := int64(course.DefaultSeed)
	cmd := &cobra.Command{
		Use: "check DIR [ID...]", Short: i18n.T("Prove that each story runs, each starter fails and each reference passes"),
		Example: "  cplab pack check hw1\n  cplab pack check hw1 hw1/node-keys --seed 2027",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := pack.Open(args[0])
			if err == nil {
				err = p.RequireAnswers()
			}
			if err != nil {
				return err
			}
			return a.checkPack(cmd.Context(), p, seed, args[1:], a.Out)
		},
	}
	cmd.Flags().Int64Var(&seed, "seed", seed, i18n.T("the value of ${seed}"))
	return cmd
}

// checkPack proves the lessons that ids select. It prints each failure, and names on passes each lesson that has none.
func (a *app) checkPack(ctx context.Context, p *pack.Pack, seed int64, ids []string, passes io.Writer) error {
	c, err := p.Course(seed)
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
		err := p.Prove(ctx, a.labs(), lesson)
		if stop(); ctx.Err() != nil || fault.KindOf(err) == fault.Environment {
			return cmp.Or(err, context.Cause(ctx))
		}
		mark, style := draw.Mark(err == nil)
		if err == nil {
			fmt.Fprintln(passes, style(mark+" "+lesson.ID))
			continue
		}
		fmt.Fprintln(a.Out, style(mark+" "+lesson.ID))
		a.print(draw.Indent("  ", draw.Wrap(err.Error(), a.width()-2, draw.Plain)))
		failed = errReported
	}
	return failed
}

func (a *app) packExportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "export DIR OUT", Short: i18n.T("Write the students' copy, without solutions or answers, to a zip or a new folder"),
		Example: "  cplab pack export hw1 hw1-students.zip",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := pack.Open(args[0])
			if err == nil {
				err = p.Export(args[1], func() error { return a.checkPack(cmd.Context(), p, course.DefaultSeed, nil, io.Discard) })
			}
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
