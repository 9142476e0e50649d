package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/report"
	"github.com/cplab/cplab/internal/teaching/roster"
)

// markedCopy is where the roster is written with its marks. The site's own file is never changed.
func (f gradeFlags) markedCopy() string {
	return strings.TrimSuffix(f.roster, filepath.Ext(f.roster)) + "-marked.csv"
}

// readRoster comes before the marking, which is slow. It returns nil without --roster.
func (a *app) readRoster(f gradeFlags) (*roster.Sheet, error) {
	switch {
	case f.roster == "" && f.column != "":
		return nil, fault.Usage.Wrap(i18n.Errorf("--column needs --roster"))
	case f.roster == "":
		return nil, nil
	case len(f.only) > 0:
		return nil, fault.Usage.Wrap(i18n.Errorf("--roster takes the whole assignment's marks, so it cannot go with --only"))
	case sameFile(f.output, f.roster) || filepath.Clean(f.output) == filepath.Clean(f.markedCopy()):
		return nil, fault.Usage.Wrap(i18n.Errorf("the roster's marks go to %s; name another file for the report with -o", f.markedCopy()))
	}
	want := roster.Column{Title: f.column}
	if a.assignment != nil {
		want.Assignment = a.assignment.Name
	}
	return roster.Read(f.roster, want)
}

func (a *app) fillRoster(f gradeFlags, sheet *roster.Sheet, reports []verdict.Report) error {
	if sheet == nil {
		return nil
	}
	filled, err := sheet.Fill(reports)
	if err == nil {
		err = archive.Save(f.markedCopy(), filled.CSV)
	}
	if err != nil {
		return err
	}
	out := a.Out
	if f.output == "" && f.format != report.Text {
		out = a.Err // a program is reading the report
	}
	for _, line := range append(filled.Summary(), i18n.T("Wrote %s, for the site to import. Marks in it: %d.", f.markedCopy(), filled.Marks)) {
		fmt.Fprintln(out, textfile.Printable(line))
	}
	return nil
}
