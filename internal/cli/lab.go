package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/ui/tui"
	"github.com/cplab/cplab/internal/ui/view"
)

func (a *app) upCommand() *cobra.Command {
	var fresh bool
	cmd := &cobra.Command{
		Use: "up [CHAPTER]", Short: i18n.T("Run a free lab in the foreground"),
		Long: i18n.T(`Run a free lab until Ctrl-C. With no CHAPTER it has an empty cluster and an empty
control plane. On a terminal it shows the TUI; otherwise it prints "ready" once
cplab env works.`),
		Args: cmdtree.AtMost(1), ValidArgsFunction: completeFirst(a.chapterIDs),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			chapter := &course.Chapter{Parts: []string{state.PartXDS, state.PartCluster}, View: "streams"}
			if len(args) == 1 {
				if chapter, err = a.course.Chapter(args[0]); err != nil {
					return err
				}
			}
			if cmd.Flags().Changed("xds-upstream") {
				if chapter, err = upstreamLab(a.xdsUpstream, args); err != nil {
					return err
				}
			}
			place, err := a.labPlace()
			if err != nil {
				return err
			}
			w, _ := a.findWorkspace() // labPlace has found it, or that there is none
			if err := a.chooseCluster(cmd.Context(), w, session.UsesCluster(chapter.Parts)); err != nil {
				return err
			}
			a.clusters().Fresh = fresh
			return a.withServedLab(place, func(s servedLab) error { return a.up(cmd.Context(), s.Session, chapter, s.dir) })
		},
	}
	a.addRecordFlag(cmd)
	cmd.Flags().StringVar(&a.xdsUpstream, "xds-upstream", "", i18n.T("put the xDS gate in front of your own server, at `HOST:PORT`"))
	cmd.Flags().BoolVar(&fresh, "fresh", false, i18n.T("on kind, empty or replace the cluster even if it holds your work"))
	return cmd
}

func (a *app) up(ctx context.Context, slot *session.Session, chapter *course.Chapter, cwd string) error {
	if err := a.offerToDelete(ctx, chapter); err != nil {
		return err
	}
	stop := a.showProgress(i18n.T("starting the lab"))
	err := a.labs().Free(ctx, slot, chapter)
	stop()
	switch {
	case ctx.Err() != nil:
		return nil
	case err != nil:
		return err
	}
	lift, err := a.guardWork(slot, chapter)
	if err != nil {
		return err
	}
	defer lift()
	if a.interactive() {
		return a.showFreeLab(ctx, slot, chapter, cwd)
	}
	fmt.Fprintln(a.Out, "ready")
	<-ctx.Done()
	return nil
}

// withLab makes a command's RunE of one that needs the running lab.
func (a *app) withLab(run func(ctx context.Context, lab control.Lab, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		place, err := a.labPlace()
		if err != nil {
			return err
		}
		lab, err := control.Dial(place)
		if err != nil {
			return err
		}
		return run(cmd.Context(), lab, args)
	}
}

func labCommand(args []string) control.Command {
	cwd, _ := os.Getwd()
	return control.Command{Args: args, Dir: cwd}
}

func (a *app) doCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "do COMMAND...", Short: i18n.T("Send a lab command to the running lab"),
		Example: "  cplab do help\n  cplab do xds publish edge-a blue.yaml --version v1", Args: cmdtree.AtLeast(1),
		RunE: a.withLab(func(ctx context.Context, lab control.Lab, args []string) error {
			output, err := lab.Do(ctx, labCommand(args))
			fmt.Fprint(a.Out, textfile.Printable(output))
			return err
		}),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, partial string) (words []cobra.Completion, _ cobra.ShellCompDirective) {
			_ = a.withLab(func(ctx context.Context, lab control.Lab, _ []string) (err error) {
				words, err = lab.Complete(ctx, labCommand(append(args, partial)))
				return err
			})(cmd, nil)
			return words, cobra.ShellCompDirectiveDefault
		},
	}
	// What follows the first word belongs to the lab command.
	cmd.Flags().SetInterspersed(false)
	return cmd
}

func (a *app) stateCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "state", Short: i18n.T("Print the running lab's state"), Args: cmdtree.Exactly(0),
		RunE: a.withLab(func(ctx context.Context, lab control.Lab, _ []string) error {
			current, err := lab.State(ctx, 0)
			if err != nil {
				return err
			}
			if asJSON {
				encoded, err := current.JSON()
				fmt.Fprintf(a.Out, "%s\n", encoded)
				return err
			}
			width := min(a.width(), 100)
			lines := view.Crash(current, width)
			for _, name := range view.For(current) {
				lines = draw.Stack(lines, []string{draw.Strong("== " + name)}, view.Draw(name, current, width))
			}
			a.print(lines)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, i18n.T("print JSON"))
	return cmd
}

func (a *app) watchCommand() *cobra.Command {
	var notes bool
	cmd := &cobra.Command{
		Use: "watch", Short: i18n.T("View the running lab; into a pipe, print its events"), Args: cmdtree.Exactly(0),
		RunE: a.withLab(func(ctx context.Context, lab control.Lab, _ []string) error {
			options := tui.Options{Lab: lab, Title: "cplab watch", Dir: labCommand(nil).Dir}
			if client, ok := lab.(*control.Client); ok && notes && a.interactive() {
				options.Lab, options.Notes = followedLab{client}, followedLab{client}.Page
				return a.showTUI(ctx, options)
			}
			current, err := lab.State(ctx, 0)
			if err != nil {
				return err
			}
			if a.interactive() {
				return a.showTUI(ctx, options)
			}
			for printed := (state.Event{}); err == nil; current, err = lab.State(ctx, current.Revision) {
				for _, event := range current.Events {
					// A new lab numbers its events from 1 again.
					if event.Time.After(printed.Time) || event.Time.Equal(printed.Time) && event.Seq > printed.Seq {
						a.print(view.Events([]state.Event{event}, 120))
						printed = event
					}
				}
			}
			if ctx.Err() != nil {
				return nil
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&notes, "notes", false, i18n.T("show a demo's speaker notes beside its picture"))
	return cmd
}
