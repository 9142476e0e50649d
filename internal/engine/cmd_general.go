package engine

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/why"
)

func (v vocabulary) showCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show FILE", Short: i18n.T("Print a file, such as one that the lesson publishes"),
		Args: cobra.ExactArgs(1), ValidArgsFunction: v.completes(v.fileNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := v.files.Read(args[0])
			v.withhold.output = v.typed() // it may be any file, such as a key
			cmd.Print(string(textfile.Normalize(file.Data)))
			return err
		},
	}
}

func (v vocabulary) whyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "why [NODE | KIND/NAME | KEY]", Short: i18n.T("Say why something is waiting, rejecting or stale"),
		Args: cobra.MaximumNArgs(1), ValidArgsFunction: v.completes(why.Subjects, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			answer, err := why.Answer(v.State(), args...)
			cmd.Print(answer)
			return err
		},
	}
}

func (v vocabulary) codeCommands() *cobra.Command {
	return cmdtree.Group("code", i18n.T("The process that runs the code under study"), &cobra.Command{
		Use: "restart", Short: i18n.T("Start it afresh, with an empty cache and store"), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return v.restartCode(cmd.Context()) },
	})
}

func (r *Lab) restartCode(ctx context.Context) error {
	if r.currentProcess() == nil {
		return i18n.Errorf("this lab runs no code")
	}
	queue := r.State().Queue
	r.stopCode()
	if r.cluster != nil {
		r.cluster.insides.Apply(nil)
	}
	if err := r.startCode(ctx); err != nil || !queue.Started {
		return err
	}
	return r.startLoop(ctx, queue.Paused)
}
