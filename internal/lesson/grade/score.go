package grade

import (
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/verdict"
)

// Score judges an attempt's questions, and adds them to the checks of its exercise.
func Score(attempt Attempt, exercise []verdict.Check) verdict.Lesson {
	lesson := attempt.Lesson
	result := verdict.Lesson{ID: lesson.ID, MaxScore: verdict.Round(lesson.Worth()), Checks: append([]verdict.Check{}, exercise...)}
	// Whatever the starter passes, it is not the student's work.
	if len(lesson.Terms.Shares) == 0 || !attempt.Files.Equal(lesson.Starter) {
		result.Credit = Earned(lesson, exercise)
	}
	if lesson.Project {
		result.StagePoints = lesson.ExercisePoints()
	}
	if lesson.Terms.Unseen != nil {
		message := i18n.T("More checks are run when you hand it in.")
		result.Checks = append(result.Checks, verdict.Check{Name: verdict.CheckUnseen, Status: verdict.Skipped, Message: message})
	}
	points := float64(lesson.ExercisePoints()) * result.Credit
	for _, question := range lesson.Questions {
		check := Question(lesson, question, question.AnswerIn(attempt.Answers))
		if check.Status == verdict.Passed {
			points += course.QuestionPoints
		}
		result.Checks = append(result.Checks, check)
	}
	if points > 0 {
		result.Score = verdict.Round(result.MaxScore * points / float64(lesson.Points()))
	}
	result.Status = verdict.Overall(result.Checks)
	return result
}

// Unreadable is the verdict on a lesson in a submission that could not be read.
func Unreadable(lesson *course.Lesson, cause error) verdict.Lesson {
	check := verdict.Check{Name: verdict.CheckReadable, Status: verdict.Failed, Message: cause.Error()}
	return verdict.Lesson{ID: lesson.ID, Status: verdict.Failed, MaxScore: verdict.Round(lesson.Worth()), Checks: []verdict.Check{check}}
}

// Question checks one answer, which is "" if none has been given.
func Question(lesson *course.Lesson, question course.Question, answer string) verdict.Check {
	check := verdict.Check{Name: verdict.QuestionPrefix + question.ID, Status: verdict.Failed}
	section := lesson.Texts.Local().Section(course.SectionQuestion, question.ID)
	switch chosen, err := lesson.Recorded(question, answer); {
	case answer == "":
		check.Message = i18n.T("not answered yet: %s", section.Headline)
	case err != nil:
		check.Message = err.Error()
	case lesson.Sealed():
		check.Status, check.Message = verdict.Skipped, i18n.T("Recorded. It is marked when you hand it in.")
	case question.Choices[chosen] == lesson.Answers[question.ID]:
		check.Status = verdict.Passed
	default:
		feedback := section.Choices[question.Choices[chosen]].Feedback
		check.Message = strings.TrimSpace(i18n.T("%s is not the answer to: %s", course.Letter(chosen), section.Headline) + "\n" + feedback)
	}
	return check
}
