package cli

import (
	"cmp"
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/tutor"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/ui/view"
)

// listed is one lesson in list --json.
type listed struct {
	ID       string           `json:"id"`
	Chapter  string           `json:"chapter"`
	Title    string           `json:"title"`
	Status   workspace.Status `json:"status"`
	Points   float64          `json:"points"`
	Files    []string         `json:"files"`
	Minutes  int              `json:"minutes"`
	Core     bool             `json:"core"`
	Homework bool             `json:"homework"`
	// Questions lists the ids that cplab answer takes.
	Questions []string `json:"questions"`
}

func (a *app) listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "list", Short: i18n.T("List the lessons, with your progress"), Args: cmdtree.Exactly(0),
		RunE: func(*cobra.Command, []string) error {
			statuses, progress, err := a.statuses()
			if err != nil {
				return err
			}
			var lessons []listed
			var entries []page.Entry
			for _, lesson := range a.course.Lessons() {
				entry := tutor.Entry(lesson, statuses[lesson.ID], progress[lesson.ID])
				entries = append(entries, entry)
				lessons = append(lessons, listed{
					ID: lesson.ID, Chapter: lesson.Chapter.ID, Title: entry.Title, Status: workspace.Status(entry.Status), Points: lesson.Worth(),
					Files: lesson.Paths(), Minutes: lesson.Minutes, Core: lesson.Core, Homework: entry.Homework, Questions: lesson.QuestionIDs(),
				})
			}
			if asJSON {
				return printJSON(a, lessons)
			}
			lines, _ := view.Lessons(entries, a.width())
			a.print(lines)
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, i18n.T("print JSON"))
	return cmd
}

// statuses is empty outside a workspace, where the course can still be listed.
func (a *app) statuses() (map[string]workspace.Status, map[string]workspace.Progress, error) {
	if dir, err := a.labPlace(); err != nil || dir == "" {
		return nil, nil, err
	}
	w, err := a.workspace()
	if err != nil {
		return nil, nil, err
	}
	a.nameStrayAnswers(w)
	statuses, err := w.Statuses(a.course.Lessons())
	progress, _ := w.Progress() // Statuses has read it
	return statuses, progress, err
}

func (a *app) hintCommand() *cobra.Command {
	return &cobra.Command{
		Use: "hint ID", Short: i18n.T("Give the next hint for a lesson"),
		Args: cmdtree.Exactly(1), ValidArgsFunction: completeFirst(a.lessonIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			w, lesson, err := a.lesson(args[0])
			if err != nil {
				return err
			}
			if progress, _ := w.Progress(); lesson.Project { // NextHint reports an error
				lesson = lesson.Through(cmp.Or(progress[lesson.ID].Stage, lesson.StageIDs()[0]))
			}
			shown, err := w.NextHint(lesson)
			if err != nil {
				return err
			}
			lines := view.Hints(shown, a.width())
			if last := len(shown) == len(lesson.Hints()); last && lesson.Sealed() {
				lines = draw.Stack(lines, []string{i18n.T("No more hints.")})
			} else if last {
				lines = draw.Stack(lines, []string{i18n.T("No more hints. To see the reference, run: %s", lesson.SolutionCommand())})
			}
			a.print(lines)
			return nil
		},
	}
}

func (a *app) answerCommand() *cobra.Command {
	return &cobra.Command{
		Use: "answer ID [QUESTION [VALUE]]", Short: i18n.T("Record an answer; with no VALUE, show the question"),
		Example: "  cplab answer xds/unchanged-version\n  cplab answer xds/unchanged-version rollback b",
		Args:    cmdtree.Between(1, 3), ValidArgsFunction: a.completeAnswer,
		RunE: func(_ *cobra.Command, args []string) error {
			w, lesson, err := a.lesson(args[0])
			if err != nil {
				return err
			}
			if len(args) == 1 {
				a.printQuestions(lesson, lesson.Questions...)
				return nil
			}
			question, err := lesson.Question(args[1])
			if err != nil {
				return err
			}
			if len(args) == 2 {
				a.printQuestions(lesson, question)
				return nil
			}
			chosen, err := lesson.Choose(question, args[2])
			if err != nil {
				return err
			}
			if err := tutor.Answer(w, lesson, question, chosen); err != nil {
				return err
			}
			a.print(view.Recorded(tutor.QuestionPage(lesson, question).Choices, chosen, a.width()))
			a.print(draw.Markdown(tutor.Feedback(lesson, question, chosen), a.width()))
			return nil
		},
	}
}

func (a *app) printQuestions(lesson *course.Lesson, questions ...course.Question) {
	var lines []string
	for _, question := range questions {
		p := tutor.QuestionPage(lesson, question)
		p.Title = question.ID
		next := i18n.T("Next: %s", "cplab answer "+lesson.ID+" "+question.ID+" LETTER")
		lines = draw.Stack(lines, view.Text(p, -1, a.width()), []string{next})
	}
	a.print(lines)
}

func (a *app) completeAnswer(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var words []string
	if len(args) == 0 {
		words = a.course.LessonIDs()
	} else if lesson, err := a.course.Lesson(args[0]); err == nil && len(args) == 1 {
		words = lesson.QuestionIDs()
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
