// Package course reads chapters and lessons from the folders that hold them.
// docs/authoring.md describes the format.
package course

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
)

// Course is every chapter, in order. It is never modified once loaded.
type Course struct {
	Chapters []*Chapter
}

// Chapter is a group of lessons, and the free lab that goes with them.
type Chapter struct {
	ID     string `yaml:"-"`
	Number int    `yaml:"number"`
	// Parts, View and Setup describe the lab of cplab up.
	Parts []string `yaml:"parts"`
	View  string   `yaml:"view"`
	Setup []Action `yaml:"setup"`

	Lessons  []*Lesson `yaml:"-"`
	Fixtures Files     `yaml:"-"`
	Texts    Texts     `yaml:"-"`
}

// Load reads the course in a tree that has chapters/, exercises/ and solutions/.
func Load(tree fs.FS) (*Course, error) {
	scripts, err := fs.Glob(tree, "chapters/*/chapter.yaml")
	if err != nil {
		return nil, err
	}
	course := &Course{}
	for _, script := range scripts {
		chapter, err := loadChapter(tree, path.Dir(script))
		if err != nil {
			return nil, err
		}
		course.Chapters = append(course.Chapters, chapter)
	}
	slices.SortStableFunc(course.Chapters, func(a, b *Chapter) int { return cmp.Compare(a.Number, b.Number) })
	return course, nil
}

func loadChapter(tree fs.FS, dir string) (chapter *Chapter, err error) {
	chapter = &Chapter{ID: path.Base(dir)}
	if chapter.Texts, chapter.Fixtures, err = loadFolder(tree, dir, "chapter.yaml", chapter); err != nil {
		return nil, err
	}
	scripts, err := fs.Glob(tree, dir+"/*/"+lessonFile)
	if err != nil {
		return nil, err
	}
	for _, script := range scripts {
		lesson, err := loadLesson(tree, chapter, path.Dir(script))
		if err != nil {
			return nil, err
		}
		chapter.Lessons = append(chapter.Lessons, lesson)
	}
	slices.SortStableFunc(chapter.Lessons, func(a, b *Lesson) int { return cmp.Compare(a.Number, b.Number) })
	return chapter, nil
}

// loadFolder decodes a folder's script into out, and sorts its other files into
// texts and fixtures.
func loadFolder[T any](tree fs.FS, dir, script string, out *T) (Texts, Files, error) {
	files, err := ReadFiles(tree, dir)
	if err != nil {
		return nil, nil, err
	}
	if err := textfile.DecodeYAML(path.Join(dir, script), files[script], out); err != nil {
		return nil, nil, err
	}
	delete(files, script)
	texts := Texts{}
	for _, language := range i18n.Languages {
		name := string(language) + ".md"
		if data, ok := files[name]; ok {
			if texts[language], err = parseText(path.Join(dir, name), string(data)); err != nil {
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

// Lessons lists every lesson, in order.
func (c *Course) Lessons() []*Lesson {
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
