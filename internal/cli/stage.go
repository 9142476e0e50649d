package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/control"
	"github.com/cplab/cplab/internal/course"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/page"
	"github.com/cplab/cplab/internal/plain"
	"github.com/cplab/cplab/internal/recording"
	"github.com/cplab/cplab/internal/rig"
	"github.com/cplab/cplab/internal/tui"
	"github.com/cplab/cplab/internal/tutor"
)

// stage is a bench that cplab do, env, state and watch can reach, and that may be recorded.
type stage struct {
	*rig.Bench
	post     *control.Post
	recorder *recording.Recorder // nil without --record
	dir      string              // against which the prompt's file names resolve
}

func (a *app) addRecordFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.record, "record", "", i18n.T("save the run in a new `FILE`, for cplab replay"))
}

func (a *app) withStage(postName string, use func(stage) error) (err error) {
	post, err := control.Claim(postName)
	if err != nil {
		return err
	}
	defer post.Close()
	s := stage{Bench: rig.NewBench(post.Kubeconfig()), post: post}
	s.dir, _ = os.Getwd()
	defer s.Clear()
	if err := post.Serve(s.Bench); err != nil {
		return err
	}
	if a.record != "" {
		if s.recorder, err = recording.Record(a.record, s.Bench); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, s.recorder.Close()) }()
	}
	return use(s)
}

// teach runs a tutor on the stage until the user quits.
func (a *app) teach(ctx context.Context, s stage, options tutor.Options, lesson *course.Lesson, lineByLine bool) error {
	options.Course, options.Labs, options.Bench = a.course, a.labs(), s.Bench
	options.Shown = func(p page.Page) {
		if s.post.SetPage(p); s.recorder != nil {
			s.recorder.Page(p)
		}
	}
	t := tutor.Start(ctx, options, lesson)
	defer t.Close()
	if lineByLine || !a.interactive() {
		plain.Run(ctx, plain.Options{Lab: s, Tutor: t, Progress: a.progress, Dir: s.dir, Present: options.Demo != nil}, a.In, a.Out)
		return nil
	}
	return tui.Run(ctx, tui.Options{Lab: s, Tutor: t, Progress: a.progress, Dir: s.dir, Present: options.Demo != nil}, a.In, a.Out)
}
