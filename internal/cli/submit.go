package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/teaching/report"
	"github.com/cplab/cplab/internal/teaching/submission"
)

func (a *app) submitCommand() *cobra.Command {
	var manifest submission.Manifest
	var output string
	cmd := &cobra.Command{
		Use: "submit --student ID", Short: i18n.T("Write the zip to hand in"), Args: cobra.NoArgs,
		Example: "  cplab submit --student 20270142\n  cplab submit --student 20270142 --name 李明 --assignment hw1.yaml -o hw1.zip",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if manifest.Student = submission.StudentID(manifest.Student); manifest.Student == "" {
				return fault.Usage.Wrap(i18n.Errorf("say who you are, with --student ID"))
			}
			w, err := a.workspace()
			if err != nil {
				return err
			}
			if manifest.Cplab, manifest.Submitted = version(), time.Now().UTC().Truncate(time.Second); a.assignment != nil {
				manifest.Assignment = a.assignment.Name
			}
			if output = cmp.Or(output, report.FileStem(manifest.Student)+".zip"); sameFile(output, a.packPath) || !strings.HasSuffix(strings.ToLower(output), ".zip") {
				return fault.Usage.Wrap(i18n.Errorf("the submission cannot be written to %s; name a new .zip with -o", output))
			}
			lessons, err := a.toHandIn(w)
			if err != nil {
				return err
			}
			a.nameStrayAnswers(w)
			data, err := submission.Zip(w, lessons, a.knownLessons(), manifest)
			if err == nil {
				err = archive.Save(output, data)
			}
			if err == nil {
				err = a.printHandedIn(w, lessons)
			}
			if err == nil {
				cmd.Println(i18n.T("Wrote %s. Hand that file in.", output))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&manifest.Student, "student", "", i18n.T("your student `ID`"))
	cmd.Flags().StringVar(&manifest.Name, "name", "", i18n.T("your `NAME`"))
	cmd.Flags().StringVarP(&output, "output", "o", "", i18n.T("the zip `FILE` to write (default: ID.zip)"))
	return cmd
}

// toHandIn returns the lessons in view. A pack does not say what counts, so any other
// lesson that has been worked on goes too. An assignment does, and the rest is named.
func (a *app) toHandIn(w *workspace.Workspace) ([]*course.Lesson, error) {
	lessons, inView := a.course.Lessons(), a.course.LessonIDs()
	if a.pack == nil && a.assignment == nil {
		return lessons, nil
	}
	builtIn, err := course.Load(a.files)
	if err != nil {
		return nil, err
	}
	answers, err := w.Answers()
	if err != nil {
		return nil, err
	}
	var leftOut []string
	for _, lesson := range a.withKeptPacks(builtIn, w, course.DefaultSeed).Lessons() {
		if slices.Contains(inView, lesson.ID) {
			continue
		}
		files, err := w.Files(lesson)
		switch untouched := err == nil && (len(files) == 0 || files.Equal(lesson.Starter)) && len(answers[lesson.ID]) == 0; {
		case untouched:
		case a.assignment != nil:
			leftOut = append(leftOut, lesson.ID)
		default:
			lessons = append(lessons, lesson)
		}
	}
	if len(leftOut) > 0 {
		a.warn(i18n.T("not handed in, as the assignment does not ask for it: your work on %s", strings.Join(leftOut, ", ")))
	}
	return lessons, nil
}

// printHandedIn lets a student notice a lesson that they have forgotten.
func (a *app) printHandedIn(w *workspace.Workspace, lessons []*course.Lesson) error {
	statuses, err := w.Statuses(lessons)
	words := map[workspace.Status]string{
		workspace.New:     i18n.T("not started"),
		workspace.Started: i18n.T("not finished, or not checked since it changed"),
		workspace.Passed:  i18n.T("finished"),
	}
	var rows [][]string
	for _, lesson := range lessons {
		// Outside an assignment or a pack, an untouched lesson is only practice not yet done.
		if status := statuses[lesson.ID]; status != workspace.New || a.assignment != nil || lesson.Pack != nil {
			rows = append(rows, []string{lesson.ID, words[status]})
		}
	}
	a.print(draw.Table(a.width(), rows...))
	return err
}
