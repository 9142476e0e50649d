package pack

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

// standInSeed holds the place of ${seed} from reading a pack to writing it again.
const standInSeed = 7305918264019283746

// studentsCopy is written from the lessons as cplab has read them, and holds only what
// is asked for here. No script or text is copied, so nothing else in one can come along.
func (p *Pack) studentsCopy() (course.Files, error) {
	// The author should not meet the stand-in in an error.
	shown, err := p.Course(course.DefaultSeed)
	if err == nil {
		err = p.refuseUnfair(shown)
	}
	if err != nil {
		return nil, err
	}
	c, err := p.Course(standInSeed)
	if err != nil {
		return nil, err
	}
	s := sealer{pack: p, written: course.Files{}, copied: course.Files{}}
	if s.written[manifestFile], err = yaml.Marshal(course.Pack{Format: Format, Name: p.Pack.Name, Sealed: true}); err != nil {
		return nil, err
	}
	if p.Assignment != nil {
		if s.written[assignmentFile], err = p.Assignment.ForStudents(); err != nil {
			return nil, err
		}
	}
	for _, chapter := range course.Only(p.set(c.Lessons())).Chapters {
		if err := s.addChapter(chapter); err != nil {
			return nil, err
		}
	}
	for name, content := range s.written {
		s.written[name] = bytes.ReplaceAll(content, strconv.AppendInt(nil, standInSeed, 10), []byte(course.SeedPlaceholder))
	}
	return s.written.With(s.copied), p.refuseAnswers(c, s.copied)
}

// set returns those of lessons that students get: all, or else the assignment's.
func (p *Pack) set(lessons []*course.Lesson) []*course.Lesson {
	return slices.DeleteFunc(slices.Clone(lessons), func(l *course.Lesson) bool { return p.Assignment != nil && !l.Terms.Assigned })
}

// refuseUnfair fails if students would get nothing, or another task than they are marked on.
func (p *Pack) refuseUnfair(shown *course.Course) error {
	lessons := p.set(shown.Lessons())
	if len(lessons) == 0 {
		return textfile.Errorf(p.path, 0, "%s", i18n.T("the assignment names none of this pack's lessons"))
	}
	if p.Assignment == nil || p.Assignment.Seed == nil {
		return nil
	}
	for _, lesson := range lessons {
		marked, err := lesson.WithSeed(int64(*p.Assignment.Seed))
		if err != nil {
			return err
		}
		if marked != nil && !lesson.SameTask(marked) {
			return lesson.Errorf(0, "%s", i18n.T("its text shows the seed, and students do not get the assignment's; take ${seed} out of the text, or the seed out of the assignment"))
		}
	}
	return nil
}

// sealer assembles the students' copy. Its files are by path.
type sealer struct {
	pack    *Pack
	written course.Files // scripts and texts
	copied  course.Files // fixtures and exercises, which students get as they are
}

func (s sealer) shares(kind string) bool { return slices.Contains(s.pack.Pack.Share, kind) }

func (s sealer) addChapter(chapter *course.Chapter) error {
	dir := "chapters/" + chapter.ID
	said, err := s.write(dir, "chapter.yaml", chapter, chapter.Texts, chapter.Setup)
	if err != nil {
		return err
	}
	fixtures, err := s.fixtures(dir, chapter.Fixtures)
	if err != nil {
		return err
	}
	s.copyNamed(dir, fixtures, said)
	for _, lesson := range s.pack.set(chapter.Lessons) {
		if err := s.addLesson(openPart(lesson), fixtures); err != nil {
			return err
		}
	}
	return nil
}

// openPart returns a lesson without its hidden checks, their texts, or the hints that only they give.
func openPart(lesson *course.Lesson) *course.Lesson {
	if len(lesson.Terms.Hidden) == 0 {
		return lesson
	}
	open := lesson.WithoutHidden()
	uses := func(l *course.Lesson, section course.Section) bool {
		return slices.ContainsFunc(l.Stages(), func(stage course.Step) bool {
			return slices.ContainsFunc(stage.Actions(), func(a course.Action) bool {
				return section.Kind == course.SectionCheck && a.Check == section.ID || section.Kind == course.SectionHint && a.Hint == section.ID
			})
		})
	}
	open.Texts = course.Texts{}
	for language, text := range lesson.Texts {
		kept := *text
		kept.Sections = slices.DeleteFunc(slices.Clone(text.Sections), func(s course.Section) bool { return uses(lesson, s) && !uses(open, s) })
		open.Texts[language] = &kept
	}
	return open
}

func (s sealer) addLesson(lesson *course.Lesson, ofChapter course.Files) error {
	dir, script := "chapters/"+lesson.ID, *lesson
	var actions []course.Action
	script.Steps = nil
	for _, step := range lesson.Steps {
		step.Setup, step.Run = s.sealActions(step.Setup), s.sealActions(step.Run)
		if step.Reference = nil; !s.shares(course.SectionHint) {
			step.Hints = nil
		}
		script.Steps, actions = append(script.Steps, step), append(actions, step.Actions()...)
	}
	said, err := s.write(dir, "lesson.yaml", script, lesson.Texts, actions)
	if err != nil {
		return err
	}
	own, err := s.fixtures(dir, lesson.Fixtures)
	if err != nil {
		return err
	}
	// A name means the nearest file that has it. One further out may well be its solution.
	exercise := lesson.Starter.With(lesson.Given)
	s.copyNamed(dir, without(own, exercise), said)
	s.copyNamed(path.Dir(dir), without(ofChapter, own.With(exercise)), said)
	return s.addExercise(lesson, said)
}

// addExercise refuses a stray file, where a stray fixture is just left out: the whole
// folder goes into the lesson's version, on which the two copies must agree.
func (s sealer) addExercise(lesson *course.Lesson, said string) error {
	for _, starter := range lesson.Starter {
		said += "\n" + string(starter)
	}
	exercise := lesson.Starter.With(lesson.Given)
	for _, name := range exercise.Names() {
		compiled := lesson.IsGo() && path.Ext(name) == ".go"
		if lesson.Starter[name] == nil && !compiled && name != "README.md" && !names(said, name) {
			return textfile.Errorf(path.Join(lesson.Dir(), name), 0, "%s", i18n.T("students would get this file, which the lesson does not use; remove it, or name it in the lesson's text"))
		}
		s.copied[path.Join(lesson.Dir(), name)] = exercise[name]
	}
	return nil
}

// write writes a folder's script and texts. It returns all that could name a file
// to a student: those texts, and the commands among actions.
func (s sealer) write(dir, scriptName string, script any, texts course.Texts, actions []course.Action) (said string, err error) {
	for language, text := range texts {
		sealed := s.sealText(text)
		s.written[path.Join(dir, string(language)+".md")] = sealed
		said += "\n" + string(sealed)
	}
	for _, action := range actions {
		said += "\n" + action.Command() + action.Repeat
	}
	s.written[path.Join(dir, scriptName)], err = yaml.Marshal(script)
	return said, err
}

// sealActions keeps the id of a hint only along with the hint, which it sums up.
func (s sealer) sealActions(actions []course.Action) []course.Action {
	sealed := slices.Clone(actions)
	if !s.shares(course.SectionHint) {
		for i := range sealed {
			sealed[i].Hint, sealed[i].Run = "", s.sealActions(sealed[i].Run)
		}
	}
	return sealed
}

// openSections are those that every student reads.
var openSections = []string{course.SectionStep, course.SectionGoal, course.SectionPredict, course.SectionSee, course.SectionCheck, course.SectionQuestion}

func (s sealer) sealText(text *course.Text) []byte {
	out := fmt.Appendf(nil, "# %s\n\n%s\n", text.Title, text.Intro)
	for _, section := range text.Sections {
		if !slices.Contains(openSections, section.Kind) && !s.shares(section.Kind) {
			continue
		}
		heading := strings.TrimSpace(section.Kind + " " + section.ID)
		out = fmt.Appendf(out, "\n## %s\n\n%s\n\n", strings.TrimSuffix(heading+": "+section.Headline, ": "), section.Body)
		// In the order of their ids: an author may have written the right one first.
		for _, id := range slices.Sorted(maps.Keys(section.Choices)) {
			out = fmt.Appendf(out, "- %s: %s\n", id, strings.ReplaceAll(section.Choices[id].Text, "\n", "\n  "))
		}
	}
	return out
}

// fixtures reads, with ${seed} still in them, those of loaded that are in dir.
func (s sealer) fixtures(dir string, loaded course.Files) (course.Files, error) {
	files, err := course.ReadFiles(s.pack.Tree, dir)
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		_, fixture := loaded[name]
		return !fixture || s.written[path.Join(dir, name)] != nil
	})
	return files, err
}

func (s sealer) copyNamed(dir string, files course.Files, said string) {
	for name, content := range files {
		if names(said, name) {
			s.copied[path.Join(dir, name)] = content
		}
	}
}

func without(files, others course.Files) course.Files {
	rest := maps.Clone(files)
	for name := range others {
		delete(rest, name)
	}
	return rest
}

// names reports whether words has the name of a file, and not just as part of a longer one.
func names(words, file string) bool {
	return regexp.MustCompile(`(^|[^\w.-])` + regexp.QuoteMeta(file) + `\.?($|[^\w.-])`).MatchString(words)
}
