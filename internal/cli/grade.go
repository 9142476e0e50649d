package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/marking"
	"github.com/cplab/cplab/internal/teaching/report"
	"github.com/cplab/cplab/internal/teaching/submission"
)

type gradeFlags struct {
	only                     []string
	format, output, feedback string
	jobs                     int
	restart, unconfined      bool
	release                  bool
	bundle, bundleProgram    string
	roster, column           string
}

// mostDefaultJobs bounds the memory of a default run on a machine with many cores.
const mostDefaultJobs = 8

// jobsPerCore is enough to keep a core busy while exercises wait. More would only bring on
// the timeouts of the libraries in each lab.
const jobsPerCore = 4

func (a *app) gradeCommand() *cobra.Command {
	f := gradeFlags{format: report.Text}
	cmd := &cobra.Command{
		Use: "grade [DIR or ZIP...]", Short: i18n.T("Run every check again, and report the score"),
		Long: i18n.T(`Run every check of each workspace or submission again, whatever its progress says,
and report the score. None of them is changed. The exit code is 0 once a report has
been written, whatever the score, or 3 if this machine left some work unmarked.
If a batch is interrupted, the same command goes on where it stopped.

Students' code is confined to a folder of its own.`),
		Example: `  cplab grade
  cplab grade class/*.zip --pack hw1 --assignment hw1.yaml --format csv -o marks.csv --feedback feedback
  cplab grade download.zip --pack hw1 --roster grades.csv --feedback feedback
  cplab grade --pack hw1 --gradescope-bundle autograder.zip`,
		PersistentPreRunE: func(cmd *cobra.Command, paths []string) error {
			// What the marker's folder happens to keep must not decide a class's marks.
			if len(paths) > 0 || f.bundle != "" {
				cmd.Annotations = map[string]string{keptPacks: ofNoWorkspace}
			}
			return a.prepare(cmd, paths)
		},
		RunE: func(cmd *cobra.Command, paths []string) error {
			if f.bundle != "" {
				return a.writeBundle(f, paths)
			}
			return a.mark(cmd.Context(), f, paths)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.only, "only", nil, i18n.T("grade just these lessons or chapters (`ID,...`)"))
	_ = cmd.RegisterFlagCompletionFunc("only", a.completeSelection())
	cmdtree.Choice(cmd, flags, &f.format, "format", i18n.T("the report's format"), report.Formats...)
	flags.StringVarP(&f.output, "output", "o", "", i18n.T("write the report to this `FILE`"))
	flags.StringVar(&f.feedback, "feedback", "", i18n.T("write a feedback file for each student into this `DIR`"))
	flags.BoolVar(&f.release, "release", false, i18n.T("let feedback show the hidden checks, and the score"))
	flags.StringVar(&f.roster, "roster", "", i18n.T("fill in a copy of this CSV `FILE` from the course site, and list who has not handed in"))
	flags.StringVar(&f.column, "column", "", i18n.T("the `TITLE` of the roster's column that takes the marks"))
	flags.IntVarP(&f.jobs, "jobs", "j", min(runtime.GOMAXPROCS(0), mostDefaultJobs), i18n.T("how many exercises to run at once"))
	flags.BoolVar(&f.restart, "restart", false, i18n.T("forget what an interrupted run had marked"))
	flags.BoolVar(&f.unconfined, "unconfined", false, i18n.T("mark other people's work even if this machine cannot confine it"))
	flags.StringVar(&f.bundle, "gradescope-bundle", "", i18n.T("grade nothing, but write a Gradescope autograder to this zip `FILE`"))
	flags.StringVar(&f.bundleProgram, "bundle-program", "", i18n.T("the Linux cplab `FILE` to put in the autograder (default: this one)"))
	return cmd
}

func (a *app) mark(ctx context.Context, f gradeFlags, paths []string) error {
	lessons, err := a.course.Select(f.only)
	if err != nil {
		return err
	}
	if f.jobs < 1 {
		return fault.Usage.Wrap(i18n.Errorf("--jobs must be at least 1"))
	}
	if len(paths) > 0 && !f.unconfined {
		if err := requireConfinement(ctx); err != nil {
			return err
		}
	}
	sheet, err := a.readRoster(f)
	if err != nil {
		return err
	}
	uploads, err := a.whatToMark(paths, lessons, f.format)
	if err != nil {
		return err
	}
	a.builder.Offline = true
	batch := marking.Batch{Grader: grade.Grader{Labs: a.labs()}, Lessons: lessons, Jobs: min(f.jobs, jobsPerCore*runtime.GOMAXPROCS(0))}
	batch.Known, batch.Released = a.knownLessons(), f.release
	batch.Seeds = marking.Seeds{Secret: a.secretSeed, Preview: a.seedIsGiven() && f.format == report.Gradescope}
	var warnings []string // kept back, or the progress line would write over them
	batch.Warn = func(message string) { warnings = append(warnings, message) }
	if len(uploads) > 1 {
		batch.Journal = a.openJournal(f.restart)
	}
	finished := false
	defer func() { batch.Journal.Close(finished) }()

	bar := &progressBar{began: time.Now()}
	batch.Marked = bar.update
	stop := a.showWork(i18n.T("marking"), func() string { return cmp.Or(a.progress(), bar.String()) })
	reports, err := batch.Mark(ctx, uploads)
	if stop(); err != nil {
		if ctx.Err() != nil && batch.Journal != nil {
			a.warn(i18n.T("interrupted; the same command goes on from here"))
		}
		return err
	}
	for _, warning := range warnings {
		a.warn(warning)
	}
	if err := a.writeMarks(f, reports); err != nil {
		return err
	}
	if err := a.fillRoster(f, sheet, reports); err != nil {
		return err
	}
	if finished = true; slices.ContainsFunc(reports, verdict.Report.Incomplete) {
		return fault.Environment.Wrap(i18n.Errorf("some work is not marked, and so has no total; mend the cause, and mark it again"))
	}
	return nil
}

// whatToMark refuses at once what is a slip of the marker's, and not a student's.
func (a *app) whatToMark(paths []string, lessons []*course.Lesson, format string) ([]submission.Upload, error) {
	if len(paths) == 0 {
		w, err := a.findWorkspace()
		if err != nil {
			return nil, err
		}
		paths = []string{w.Dir}
	} else if a.pack != nil {
		if err := a.pack.RequireAnswers(); err != nil {
			return nil, err
		}
	}
	for _, path := range paths {
		if _, err := os.Lstat(path); err != nil {
			return nil, fault.Usage.Wrap(i18n.Errorf("%s is not a workspace or a submission: %w", path, err))
		}
	}
	if format != report.Gradescope {
		uploads := submission.Find(paths)
		return uploads, requireReadable(uploads, lessons)
	}
	// There a path is one student's, whatever it holds, and only a report can tell them what is wrong.
	uploads := make([]submission.Upload, len(paths))
	for i, path := range paths {
		uploads[i].Path = path
	}
	return uploads, nil
}

// requireReadable fails if there would be nothing to report but the marker's slip.
func requireReadable(uploads []submission.Upload, lessons []*course.Lesson) error {
	var first error
	for _, upload := range uploads {
		work, err := upload.Open(lessons)
		if err == nil && len(uploads) == 1 && !upload.InDownload {
			err = work.AnswersErr
		}
		if err == nil {
			return nil
		}
		first = cmp.Or(first, textfile.Errorf(upload.Path, 0, "%w", err))
	}
	if len(uploads) == 1 {
		return first
	}
	return i18n.Errorf("none of the %d submissions can be read, so nothing is marked; the first is %w", len(uploads), first)
}

// openJournal returns nil if there is nowhere to keep one, which need not stop the marking.
func (a *app) openJournal(restart bool) *marking.Journal {
	// The paths are left out, so that a late submission can join a batch that resumes.
	cwd, _ := os.Getwd()
	journal, err := marking.OpenJournal(fmt.Sprintln(cwd, a.packPath, a.assignmentPath, a.cluster), restart)
	if err != nil {
		a.warn(i18n.T("this run cannot be resumed if it is interrupted: %v", err))
	} else if journal.Resumed > 0 {
		a.warn(i18n.T("resuming with %d exercises already marked; --restart forgets them", journal.Resumed))
	}
	return journal
}

func (a *app) writeMarks(f gradeFlags, reports []verdict.Report) error {
	for _, r := range reports {
		if r.Incomplete() || f.format != report.Text {
			for _, problem := range report.Problems(r, f.format) {
				a.warn(r.Workspace + ": " + problem)
			}
		}
	}
	if f.feedback != "" {
		if err := report.SaveFeedback(f.feedback, reports); err != nil {
			return err
		}
		if slices.ContainsFunc(reports, report.Withheld) {
			a.warn(i18n.T("the feedback leaves out the hidden checks and the score; once marks are released, add --release"))
		}
	}
	if f.format == report.Text && report.Lone(reports) && f.output == "" {
		for _, note := range reports[0].Notes {
			a.warn(note)
		}
		a.printReport(reports[0])
		a.print(report.SeedLines(reports[0]))
		return nil
	}
	var out bytes.Buffer
	if err := report.Write(&out, f.format, reports); err != nil {
		return err
	}
	if f.output != "" {
		return archive.Save(f.output, out.Bytes())
	}
	_, err := out.WriteTo(a.Out)
	return fault.Environment.Wrap(err)
}

// progressBar is safe for concurrent use.
type progressBar struct {
	began       time.Time
	done, total atomic.Int64
}

func (p *progressBar) update(done, total int) {
	p.total.Store(int64(total))
	p.done.Store(int64(done))
}

func (p *progressBar) String() string {
	const width = 24
	done, total := p.done.Load(), p.total.Load()
	if done == 0 {
		return ""
	}
	filled := int(width * done / total)
	return fmt.Sprintf("[%s%s] %d/%d, %s", strings.Repeat("#", filled), strings.Repeat(".", width-filled), done, total, time.Since(p.began).Round(time.Second))
}
