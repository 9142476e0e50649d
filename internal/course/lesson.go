package course

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
)

const (
	lessonFile  = "lesson.yaml"
	answersFile = "answers.yaml"
	// ProgramFile hands a Go exercise to its host. It is not the learner's.
	ProgramFile = "program.go"
)

// Points. An exercise is all or nothing, since a starter passes some of its checks.
const (
	ExercisePoints = 3
	QuestionPoints = 1
)

// Lesson is a script, its text in each language, and its files.
type Lesson struct {
	ID      string `yaml:"id"`
	Number  int    `yaml:"number"`
	Minutes int    `yaml:"minutes"`
	Core    bool   `yaml:"core"`
	// Parts is what its lab has.
	Parts []string `yaml:"parts"`
	// Editable names the files that the learner edits.
	Editable  []string   `yaml:"files"`
	Steps     []Step     `yaml:"steps"`
	Questions []Question `yaml:"questions"`

	Chapter *Chapter `yaml:"-"`
	Texts   Texts    `yaml:"-"`
	// Fixtures are the files that its commands can name, the chapter's included.
	Fixtures Files `yaml:"-"`
	// Starter and Reference are the editable files, before and after the fix.
	Starter   Files `yaml:"-"`
	Reference Files `yaml:"-"`
	// Given is the rest of the exercise's folder, which a check restores.
	Given Files `yaml:"-"`
	// Answers is the right choice for each question.
	Answers map[string]string `yaml:"-"`
}

// Question is a graded question.
type Question struct {
	ID      string   `yaml:"id"`
	Choices []string `yaml:"choices"`
}

func loadLesson(tree fs.FS, chapter *Chapter, dir string) (lesson *Lesson, err error) {
	lesson = &Lesson{Chapter: chapter}
	if lesson.Texts, lesson.Fixtures, err = loadFolder(tree, dir, lessonFile, lesson); err != nil {
		return nil, err
	}
	lesson.Fixtures = chapter.Fixtures.With(lesson.Fixtures)
	if id := strings.TrimPrefix(dir, "chapters/"); lesson.ID != id {
		return nil, textfile.Errorf(path.Join(dir, lessonFile), 1, "id must be %s, after its folder", id)
	}
	if lesson.Given, err = ReadFiles(tree, lesson.Dir()); err != nil {
		return nil, err
	}
	solution, err := ReadFiles(tree, lesson.SolutionDir())
	if err != nil {
		return nil, err
	}
	lesson.Starter, lesson.Reference = Files{}, Files{}
	for _, name := range lesson.Editable {
		if lesson.Given[name] == nil || solution[name] == nil {
			return nil, lesson.Errorf(0, "%s must be in both %s and %s", name, lesson.Dir(), lesson.SolutionDir())
		}
		lesson.Starter[name], lesson.Reference[name] = lesson.Given[name], solution[name]
		delete(lesson.Given, name)
	}
	if err := textfile.DecodeYAML(path.Join(lesson.SolutionDir(), answersFile), solution[answersFile], &lesson.Answers); err != nil {
		return nil, err
	}
	return lesson, lesson.validate()
}

// Dir is the folder of the lesson's exercise, in the course and in a workspace.
func (l *Lesson) Dir() string { return "exercises/" + l.ID }

// SolutionDir is the folder of the lesson's reference.
func (l *Lesson) SolutionDir() string { return "solutions/" + l.ID }

// Paths lists the editable files as paths in a workspace.
func (l *Lesson) Paths() []string {
	paths := []string{}
	for _, name := range l.Editable {
		paths = append(paths, path.Join(l.Dir(), name))
	}
	return paths
}

// IsGo reports whether the exercise is a Go program.
func (l *Lesson) IsGo() bool { return l.Given[ProgramFile] != nil }

// Exercise returns the graded step, which is the last, or nil if there is none.
func (l *Lesson) Exercise() *Step {
	if last := &l.Steps[len(l.Steps)-1]; last.Exercise {
		return last
	}
	return nil
}

// Points is the most that the lesson can score.
func (l *Lesson) Points() int {
	points := QuestionPoints * len(l.Questions)
	if l.Exercise() != nil {
		points += ExercisePoints
	}
	return points
}

// Errorf returns an error in the lesson's script.
func (l *Lesson) Errorf(line int, format string, args ...any) error {
	return textfile.Errorf(path.Join("chapters", l.ID, lessonFile), line, format, args...)
}

// Question returns the question with the given id, or number from 1.
func (l *Lesson) Question(id string) (Question, error) {
	for i, question := range l.Questions {
		if typed := fold(id); typed == question.ID || typed == strconv.Itoa(i+1) {
			return question, nil
		}
	}
	return Question{}, fault.Unknown(i18n.T("question"), id, l.QuestionIDs())
}

// QuestionIDs lists the id of each question.
func (l *Lesson) QuestionIDs() []string {
	ids := []string{}
	for _, question := range l.Questions {
		ids = append(ids, question.ID)
	}
	return ids
}

// AnsweredBy reports whether answers, by question, are all right.
func (l *Lesson) AnsweredBy(answers map[string]string) bool {
	return !slices.ContainsFunc(l.Questions, func(q Question) bool {
		chosen, err := Choose(q.Choices, answers[q.ID])
		return err != nil || q.Choices[chosen] != l.Answers[q.ID]
	})
}

// Letter is the label of the nth choice, from 0.
func Letter(n int) string { return string(rune('a' + n)) }

// Choose returns the place among choices of what a learner typed: a letter, a
// number from 1, or the choice's id, in any case or width.
func Choose(choices []string, typed string) (int, error) {
	typed = fold(typed)
	if i := slices.IndexFunc(choices, func(choice string) bool { return fold(choice) == typed }); i >= 0 {
		return i, nil
	}
	var letters []string
	for i := range choices {
		if typed == Letter(i) || typed == strconv.Itoa(i+1) {
			return i, nil
		}
		letters = append(letters, Letter(i))
	}
	return 0, fault.Unknown(i18n.T("choice"), typed, append(letters, choices...))
}

func fold(typed string) string { return strings.ToLower(strings.TrimSpace(width.Fold.String(typed))) }
