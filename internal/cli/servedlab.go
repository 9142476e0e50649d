package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/glossary"
	"github.com/cplab/cplab/internal/lesson/tutor"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/ui/plain"
	"github.com/cplab/cplab/internal/ui/recording"
	"github.com/cplab/cplab/internal/ui/tui"
)

// servedLab is a session that cplab do, env, state and watch can reach, and that may be recorded.
type servedLab struct {
	*session.Session
	server   *control.Server
	recorder *recording.Recorder // nil without --record
	dir      string              // against which the prompt's file names resolve
}

func (a *app) addRecordFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.record, "record", "", i18n.T("save the run in a new `FILE`, for cplab replay"))
}

func (a *app) withServedLab(place string, use func(servedLab) error) (err error) {
	server, err := control.Claim(place)
	if err != nil {
		return err
	}
	defer server.Close()
	s := servedLab{Session: session.New(server.Kubeconfig()), server: server}
	s.dir, _ = os.Getwd()
	defer s.Clear()
	if err := server.Serve(s.Session); err != nil {
		return err
	}
	if a.record != "" {
		if s.recorder, err = recording.Record(a.record, s.Session); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, s.recorder.Close()) }()
	}
	return use(s)
}

// teach runs a tutor in the lab until the user quits.
func (a *app) teach(ctx context.Context, s servedLab, options tutor.Options, lesson *course.Lesson, lineByLine bool) error {
	keepHeapSmall(growthInLesson)
	options.Course, options.Labs, options.Session = a.course, a.labs(), s.Session
	options.Shown = func(p page.Page) {
		if s.server.SetPage(p); s.recorder != nil {
			s.recorder.Page(p)
		}
	}
	t := tutor.Start(ctx, options, lesson)
	defer t.Close()
	if lineByLine || !a.interactive() {
		terms, err := glossary.Load(a.files)
		if err != nil {
			return err
		}
		plain.Run(ctx, plain.Options{Lab: s, Tutor: t, Glossary: terms, Progress: a.progress, Dir: s.dir, Present: options.Demo != nil}, a.In, a.Out)
		return nil
	}
	return a.showTUI(ctx, tui.Options{Lab: s, Tutor: t, Progress: a.progress, Dir: s.dir, Present: options.Demo != nil})
}
