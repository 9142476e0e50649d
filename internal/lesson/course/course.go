// Package course reads chapters and lessons from the folders that hold them.
// docs/authoring.md describes the format.
package course

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

// Course is every chapter, in order. It is never modified once loaded.
type Course struct {
	Chapters []*Chapter

	only []*Lesson // if it is not nil, the lessons that the course is narrowed to
}

// Chapter is a group of lessons, and the free lab that goes with them.
type Chapter struct {
	ID     string `yaml:"-"`
	Number int    `yaml:"number"`
	// Parts, View and Setup describe the lab of cplab up.
	Parts []string `yaml:"parts"`
	View  string   `yaml:"view"`
	Setup []Action `yaml:"setup"`
	// Try is the things to try in it, each with a goal.
	Try []Step `yaml:"try,omitempty"`

	Lessons  []*Lesson `yaml:"-"`
	Fixtures Files     `yaml:"-"`
	Texts    Texts     `yaml:"-"`
	// Hidden is the files of its folder hidden/, and those beside its lessons' solutions.
	Hidden Files `yaml:"-"`
}

// Source is where lessons are read from.
type Source struct {
	// Tree has chapters/, exercises/ and, unless the pack is sealed, solutions/.
	Tree fs.FS
	// Pack is nil for the built-in course.
	Pack *Pack
}

const (
	// SeedPlaceholder stands for the assignment's seed in a script, a text or a fixture.
	SeedPlaceholder = "${seed}"
	// DefaultSeed is the seed that students are shown where no assignment gives one.
	DefaultSeed = 1
)

// Load reads the built-in course.
func Load(tree fs.FS) (*Course, error) { return Source{Tree: tree}.Load(DefaultSeed) }

// Load reads the source's chapters.
func (s Source) Load(seed int64) (*Course, error) {
	scripts, err := fs.Glob(s.Tree, "chapters/*/chapter.yaml")
	if err != nil {
		return nil, err
	}
	course := &Course{}
	for _, script := range scripts {
		chapter, err := s.loadChapter(path.Dir(script), seed)
		if err != nil {
			return nil, err
		}
		course.Chapters = append(course.Chapters, chapter)
	}
	slices.SortStableFunc(course.Chapters, func(a, b *Chapter) int { return cmp.Compare(a.Number, b.Number) })
	return course, nil
}

// LessonIDs lists the source's lessons without reading them.
func (s Source) LessonIDs() []string {
	ids, _ := fs.Glob(s.Tree, "chapters/*/*/"+lessonFile) // the pattern is well formed
	for i, script := range ids {
		ids[i] = strings.TrimPrefix(path.Dir(script), "chapters/")
	}
	return ids
}

func (s Source) loadChapter(dir string, seed int64) (chapter *Chapter, err error) {
	chapter = &Chapter{ID: path.Base(dir)}
	if chapter.Texts, chapter.Fixtures, err = loadFolder(s.Tree, dir, "chapter.yaml", seed, chapter); err != nil {
		return nil, err
	}
	for _, folder := range []string{path.Join(dir, "hidden"), path.Join("solutions", chapter.ID)} {
		files, err := ReadFiles(s.Tree, folder)
		if err != nil {
			return nil, err
		}
		chapter.Hidden = files.With(chapter.Hidden)
	}
	scripts, err := fs.Glob(s.Tree, dir+"/*/"+lessonFile)
	if err != nil {
		return nil, err
	}
	// Every command waits for this, so the lessons are parsed side by side.
	chapter.Lessons = make([]*Lesson, len(scripts))
	problems := make([]error, len(scripts))
	var parsers sync.WaitGroup
	for i, script := range scripts {
		parsers.Go(func() { chapter.Lessons[i], problems[i] = s.loadLesson(chapter, path.Dir(script), seed) })
	}
	parsers.Wait()
	if err := cmp.Or(problems...); err != nil {
		return nil, err
	}
	slices.SortStableFunc(chapter.Lessons, func(a, b *Lesson) int { return cmp.Compare(a.Number, b.Number) })
	return chapter, nil
}

// loadFolder decodes a folder's script into out, and sorts its other files into
// texts and fixtures.
func loadFolder[T any](tree fs.FS, dir, script string, seed int64, out *T) (Texts, Files, error) {
	files, err := ReadFiles(tree, dir)
	if err != nil {
		return nil, nil, err
	}
	for name, content := range files {
		files[name] = bytes.ReplaceAll(content, []byte(SeedPlaceholder), strconv.AppendInt(nil, seed, 10))
	}
	if err := textfile.DecodeYAML(path.Join(dir, script), files[script], out); err != nil {
		return nil, nil, err
	}
	delete(files, script)
	texts := Texts{}
	for _, language := range i18n.Languages {
		name := string(language) + ".md"
		if data, ok := files[name]; ok {
			if texts[language], err = ParseText(path.Join(dir, name), string(data)); err != nil {
				return nil, nil, err
			}
			delete(files, name)
		}
	}
	if texts[i18n.English] == nil {
		return nil, nil, textfile.Errorf(path.Join(dir, "en.md"), 0, "%w", fs.ErrNotExist)
	}
	return texts, files, nil
}

// With returns a course that has the chapters of both, neither of them narrowed.
// Progress and files are kept by a lesson's id, so the two may not share one.
func (c *Course) With(other *Course) (*Course, error) {
	ids := c.LessonIDs()
	for _, lesson := range other.Lessons() {
		if slices.Contains(ids, lesson.ID) {
			return nil, lesson.Errorf(1, "the course already has a lesson %s; rename this one's folders and id", lesson.ID)
		}
	}
	return &Course{Chapters: slices.Concat(c.Chapters, other.Chapters)}, nil
}

// Only returns a course of just these lessons, in this order.
func Only(lessons []*Lesson) *Course {
	narrowed := &Course{only: lessons}
	for _, lesson := range lessons {
		if !slices.Contains(narrowed.Chapters, lesson.Chapter) {
			narrowed.Chapters = append(narrowed.Chapters, lesson.Chapter)
		}
	}
	return narrowed
}

// Lessons lists every lesson, in order.
func (c *Course) Lessons() []*Lesson {
	if c.only != nil {
		return slices.Clone(c.only)
	}
	var lessons []*Lesson
	for _, chapter := range c.Chapters {
		lessons = append(lessons, chapter.Lessons...)
	}
	return lessons
}

// LessonIDs lists the id of every lesson, in order.
func (c *Course) LessonIDs() []string {
	var ids []string
	for _, lesson := range c.Lessons() {
		ids = append(ids, lesson.ID)
	}
	return ids
}

// ChapterIDs lists the id of every chapter, in order.
func (c *Course) ChapterIDs() []string {
	var ids []string
	for _, chapter := range c.Chapters {
		ids = append(ids, chapter.ID)
	}
	return ids
}

// Chapter returns the chapter with the given id.
func (c *Course) Chapter(id string) (*Chapter, error) {
	if i := slices.Index(c.ChapterIDs(), id); i >= 0 {
		return c.Chapters[i], nil
	}
	return nil, fault.Unknown(i18n.T("chapter"), id, c.ChapterIDs())
}

// Lesson returns the lesson with the given id.
func (c *Course) Lesson(id string) (*Lesson, error) {
	if i := slices.Index(c.LessonIDs(), strings.TrimSuffix(id, "/")); i >= 0 {
		return c.Lessons()[i], nil
	}
	return nil, fault.Unknown(i18n.T("lesson"), id, c.LessonIDs())
}

// Select returns the lessons that ids name, singly or by chapter, each once and in
// the course's order. No ids selects them all.
func (c *Course) Select(ids []string) ([]*Lesson, error) {
	known, wanted := append(c.ChapterIDs(), c.LessonIDs()...), map[string]bool{}
	for _, id := range ids {
		if id = strings.TrimSuffix(id, "/"); !slices.Contains(known, id) {
			return nil, fault.Unknown(i18n.T("lesson"), id, known)
		}
		wanted[id] = true
	}
	return slices.DeleteFunc(c.Lessons(), func(l *Lesson) bool { return len(ids) > 0 && !wanted[l.ID] && !wanted[l.Chapter.ID] }), nil
}
