package course

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/textfile"
)

const (
	lessonFile  = "lesson.yaml"
	answersFile = "answers.yaml"
	// ProgramFile hands a Go exercise to its host. It is not the learner's.
	ProgramFile = "program.go"
)

var lessonID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*/[a-z0-9][a-z0-9-]*$`)

// IsLessonID reports whether id can name a lesson. It is also part of an import path.
func IsLessonID(id string) bool { return lessonID.MatchString(id) }

// Points. Unless its Terms share it out, an exercise is all or nothing, since a starter passes some of its checks.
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
	// Project marks a whole program, which is built in stages.
	Project bool `yaml:"project,omitempty"`
	// Parts is what its lab has.
	Parts []string `yaml:"parts"`
	// Editable names the files that the learner edits.
	Editable  []string   `yaml:"files"`
	Steps     []Step     `yaml:"steps"`
	Questions []Question `yaml:"questions"`
	// OffLimits names what an answer may not use of lab/, as PACKAGE.Function or PACKAGE.Type.Method.
	OffLimits []string `yaml:"offLimits,omitempty"`
	// Standard gives a pack's lesson the standard checks, and Waive names those that a lesson goes without.
	Standard bool     `yaml:"standard,omitempty"`
	Waive    []string `yaml:"waive,omitempty"`

	Chapter *Chapter `yaml:"-"`
	// Pack is nil for a built-in lesson, whose starter and reference are linked into cplab.
	Pack  *Pack `yaml:"-"`
	Terms Terms `yaml:"-"`
	Texts Texts `yaml:"-"`
	// Fixtures are the files that its commands can name, the chapter's included.
	Fixtures Files `yaml:"-"`
	// Starter and Reference are the editable files, before and after the fix.
	Starter   Files `yaml:"-"`
	Reference Files `yaml:"-"`
	// Given is the rest of the exercise's folder, which a check restores.
	Given Files `yaml:"-"`
	// Answers is the right choice for each question.
	Answers map[string]string `yaml:"-"`

	tree fs.FS // that it was read from
	seed int64
	// references are a project's after each stage.
	references map[string]Files
}

func (s Source) loadLesson(chapter *Chapter, dir string, seed int64) (lesson *Lesson, err error) {
	lesson = &Lesson{Chapter: chapter, Pack: s.Pack, tree: s.Tree, seed: seed}
	if lesson.Texts, lesson.Fixtures, err = loadFolder(s.Tree, dir, lessonFile, seed, lesson); err != nil {
		return nil, err
	}
	lesson.Fixtures = chapter.Fixtures.With(lesson.Fixtures)
	if id := strings.TrimPrefix(dir, "chapters/"); lesson.ID != id {
		return nil, textfile.Errorf(path.Join(dir, lessonFile), 1, "id must be %s, after its folder", id)
	}
	if !IsLessonID(lesson.ID) {
		return nil, lesson.Errorf(1, "an id is CHAPTER/LESSON, in lower-case letters, digits and hyphens")
	}
	if lesson.Given, err = ReadFiles(s.Tree, lesson.Dir()); err != nil {
		return nil, err
	}
	solution, err := ReadFiles(s.Tree, lesson.SolutionDir())
	if err != nil {
		return nil, err
	}
	lesson.Starter, lesson.Reference = Files{}, Files{}
	for _, name := range lesson.Editable {
		if lesson.Given[name] == nil || solution[name] == nil && !lesson.Sealed() {
			return nil, lesson.Errorf(0, "%s must be in both %s and %s", name, lesson.Dir(), lesson.SolutionDir())
		}
		if lesson.Starter[name] = lesson.Given[name]; !lesson.Sealed() {
			lesson.Reference[name] = solution[name]
		}
		delete(lesson.Given, name)
	}
	if lesson.Project {
		if err := lesson.loadProject(solution); err != nil {
			return nil, err
		}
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
func (l *Lesson) IsGo() bool { return l.Project || l.Given[ProgramFile] != nil }

// Exercise returns the last graded step, or nil if there is none.
func (l *Lesson) Exercise() *Step {
	if last := &l.Steps[len(l.Steps)-1]; last.Exercise {
		return last
	}
	return nil
}

// Points is the most that the lesson can score, before any weight.
func (l *Lesson) Points() int { return l.ExercisePoints() + QuestionPoints*len(l.Questions) }

// ExercisePoints is the part of Points that is not for questions.
func (l *Lesson) ExercisePoints() int {
	if l.Project {
		return PointsOf(l.Stages())
	}
	return ExercisePoints * len(l.Stages())
}

// Worth is the most that the lesson can score in the assignment.
func (l *Lesson) Worth() float64 {
	if l.Terms.Weight == 0 || l.Points() == 0 {
		return float64(l.Points())
	}
	return l.Terms.Weight
}

// Sealed reports whether the lesson is from the students' copy of a pack. It then
// has no Reference and no Answers, so an answer can be recorded but not judged.
func (l *Lesson) Sealed() bool { return l.Pack != nil && l.Pack.Sealed }

// Version stands for what a learner's work is written against: the exercise's files
// and the questions. Both copies of a pack give the same one, whatever the seed.
func (l *Lesson) Version() string {
	return l.Starter.With(l.Given).With(Files{"": fmt.Append(nil, l.Questions)}).Digest()
}

// Owns reports whether a slash-separated path in the exercise's folder is the learner's:
// an editable file, or a Go file that they have added, beside it or in a subpackage.
// Only a project has tests.
func (l *Lesson) Owns(name string) bool {
	parts := strings.Split(name, "/")
	ignoredByGo := strings.HasSuffix(name, "_test.go") && !l.Project || slices.ContainsFunc(parts, func(part string) bool {
		return strings.HasPrefix(part, ".") || strings.HasPrefix(part, "_") || part == "testdata" || part == "vendor"
	})
	// Where file names have no case, Program.go would replace program.go.
	given := slices.ContainsFunc(l.Given.Names(), func(given string) bool { return strings.EqualFold(given, parts[0]) })
	return l.Starter[name] != nil || l.IsGo() && strings.HasSuffix(name, ".go") && !ignoredByGo && !given
}

// Errorf returns an error in the lesson's script.
func (l *Lesson) Errorf(line int, format string, args ...any) error {
	if l.Chapter != nil && l.ID == l.Chapter.ID { // its free lab
		return textfile.Errorf(path.Join("chapters", l.ID, "chapter.yaml"), line, format, args...)
	}
	return textfile.Errorf(path.Join("chapters", l.ID, lessonFile), line, format, args...)
}
