package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/pack"
	"github.com/cplab/cplab/internal/teaching/report"
	"github.com/cplab/cplab/internal/teaching/submission"
)

func (a *app) submitCommand() *cobra.Command {
	var manifest submission.Manifest
	var output string
	cmd := &cobra.Command{
		Use: "submit --student ID", Short: i18n.T("Write the zip to hand in"), Args: cmdtree.Exactly(0),
		Example: "  cplab submit --student 20270142\n  cplab submit --student 20270142 --name 李明 --assignment hw1.yaml -o hw1.zip",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if manifest.Student = submission.StudentID(manifest.Student); manifest.Student == "" {
				return fault.Usage.Wrap(i18n.Errorf("say who you are, with --student ID"))
			}
			w, err := a.workspace()
			if err != nil {
				return err
			}
			manifest.Cplab, manifest.Submitted, manifest.Assignment = version(), time.Now().UTC().Truncate(time.Second), a.assignmentName(w)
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

// assignmentName is that of the assignment in view, or else of the only one that w keeps.
func (a *app) assignmentName(w *workspace.Workspace) string {
	if a.assignment != nil {
		return a.assignment.Name
	}
	if kept := w.Packs(); a.pack == nil && len(kept) == 1 {
		if p, err := pack.Open(kept[0]); err == nil && p.Assignment != nil {
			return p.Assignment.Name
		}
	}
	return ""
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

// printHandedIn lets a student notice what they have forgotten.
func (a *app) printHandedIn(w *workspace.Workspace, lessons []*course.Lesson) error {
	statuses, err := w.Statuses(lessons)
	if err != nil {
		return err
	}
	var rows [][]string
	unfinished := 0
	for _, lesson := range lessons {
		status := statuses[lesson.ID]
		if status == workspace.New && !lesson.IsHomework() {
			continue // only practice that is not done yet
		}
		said, err := describeWork(w, lesson, status)
		if err != nil {
			return err
		}
		if rows = append(rows, []string{lesson.ID, said}); lesson.IsHomework() && !status.Finished() {
			unfinished++
		}
	}
	// A table cuts a long line short, and each of these must be read whole.
	a.print(draw.Table(unlimitedWidth, rows...))
	if unfinished > 0 {
		a.print([]string{i18n.T("Homework that is not finished: %d. You can hand in now, and again later.", unfinished)})
	}
	return nil
}

const unlimitedWidth = 1000

func describeWork(w *workspace.Workspace, lesson *course.Lesson, status workspace.Status) (string, error) {
	switch status {
	case workspace.Passed:
		return i18n.T("finished"), nil
	case workspace.Recorded:
		return i18n.T("finished; some of it is judged only when it is marked"), nil
	}
	files, err := w.Files(lesson)
	progress, damaged := w.Progress()
	answers, unread := w.Answers()
	if err := cmp.Or(err, damaged, unread); err != nil {
		return "", err
	}
	var gaps []string
	missing := slices.DeleteFunc(slices.Clone(lesson.Editable), func(name string) bool { return files[name] != nil })
	switch {
	case lesson.Exercise() == nil:
	case len(missing) > 0:
		gaps = append(gaps, i18n.T("%s is missing", strings.Join(missing, ", ")))
	case files.Equal(lesson.Starter):
		gaps = append(gaps, i18n.T("%s is untouched", strings.Join(lesson.Editable, ", ")))
	case progress[lesson.ID].Passing != files.Digest():
		gaps = append(gaps, i18n.T("the exercise has not passed cplab check since it last changed"))
	}
	for _, question := range lesson.Questions {
		if answer := question.AnswerIn(answers[lesson.ID]); answer == "" {
			gaps = append(gaps, i18n.T("question %s has no answer", question.ID))
		} else if grade.Question(lesson, question, answer).Status == verdict.Failed {
			gaps = append(gaps, i18n.T("the answer to question %s earns nothing", question.ID))
		}
	}
	if status == workspace.New {
		return i18n.T("not started") + ": " + strings.Join(gaps, "; "), nil
	}
	return strings.Join(gaps, "; "), nil
}
