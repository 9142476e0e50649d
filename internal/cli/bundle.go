package cli

import (
	"fmt"
	"os"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/teaching/gradescope"
)

func (a *app) writeBundle(f gradeFlags, paths []string) (err error) {
	if len(paths) > 0 || len(f.only) > 0 {
		return fault.Usage.Wrap(i18n.Errorf("--gradescope-bundle takes no submissions and no --only; choose its lessons with --assignment or --pack"))
	}
	bundle := gradescope.Bundle{Program: f.bundleProgram, Language: i18n.Current(), Unconfined: f.unconfined}
	if bundle.Program == "" {
		if bundle.Program, err = os.Executable(); err != nil {
			return fault.Environment.Wrap(err)
		}
	}
	if a.assignment != nil {
		bundle.Assignment = a.assignment.Source
	}
	if a.pack != nil {
		if err := a.pack.RequireAnswers(); err != nil {
			return err
		}
		if bundle.Pack, err = a.pack.Files(); err != nil {
			return err
		}
	}
	architecture, err := bundle.Save(f.bundle)
	if err != nil {
		return err
	}
	if architecture != "amd64" {
		a.warn(i18n.T("this cplab is for %s, and Gradescope runs amd64; name another with --bundle-program", architecture))
	}
	fmt.Fprintln(a.Out, i18n.T("Wrote %s. It holds the answers, so keep it from students.", f.bundle))
	return nil
}
