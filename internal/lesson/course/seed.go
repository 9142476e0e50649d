package course

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
)

// SecretSeed is a seed of six digits that follows from the references. Every marker
// gets the same one, and a student who could work it out would have every answer.
func (c *Course) SecretSeed() int64 {
	hash := sha256.New()
	for _, lesson := range c.Lessons() {
		fmt.Fprintln(hash, lesson.ID, lesson.Reference.Digest(), lesson.Answers)
	}
	return 100_000 + int64(binary.BigEndian.Uint64(hash.Sum(nil))%900_000)
}

// WithSeed returns the lesson with the steps, texts and fixtures of another seed,
// for running its exercise. It is nil if that would run and read just the same.
func (l *Lesson) WithSeed(seed int64) (*Lesson, error) {
	if l.tree == nil || l.Exercise() == nil {
		return nil, nil
	}
	var chapter Chapter
	var script Lesson
	other := *l
	var err error
	if chapter.Texts, chapter.Fixtures, err = loadFolder(l.tree, path.Join("chapters", l.Chapter.ID), "chapter.yaml", seed, &chapter); err != nil {
		return nil, err
	}
	if other.Texts, other.Fixtures, err = loadFolder(l.tree, path.Join("chapters", l.ID), lessonFile, seed, &script); err != nil {
		return nil, err
	}
	chapter.ID, chapter.Lessons = l.Chapter.ID, l.Chapter.Lessons
	other.Chapter, other.Steps, other.Fixtures = &chapter, script.Steps, chapter.Fixtures.With(other.Fixtures)
	if reflect.DeepEqual(l.Stages(), other.Stages()) && l.Fixtures.Equal(other.Fixtures) && l.Texts.agree(other.Texts, SectionCheck) {
		return nil, nil
	}
	other.seed = seed
	return &other, nil
}

// SameTask reports whether a learner is told the same by both lessons, before they
// answer. If not, what is right for one may be wrong for the other.
func (l *Lesson) SameTask(other *Lesson) bool {
	return l.Texts.agree(other.Texts, SectionStep, SectionSee, SectionHint) && l.Chapter.Texts.agree(other.Chapter.Texts)
}

// agree reports whether both have the same title, introduction and sections of kinds.
func (t Texts) agree(other Texts, kinds ...string) bool {
	return maps.EqualFunc(t, other, func(a, b *Text) bool {
		return a.Title == b.Title && a.Intro == b.Intro && slices.EqualFunc(a.Sections, b.Sections, func(a, b Section) bool {
			return !slices.Contains(kinds, a.Kind) || a.Headline == b.Headline && a.Body == b.Body
		})
	})
}
