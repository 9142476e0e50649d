package pack

import (
	"path"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

// refuseAnswers fails if a file that students get as it is gives answers away: if it
// holds a solution, or is a lesson's text under another name.
func (p *Pack) refuseAnswers(c *course.Course, copied course.Files) error {
	for _, name := range copied.Names() {
		if text, err := course.ParseText(name, string(copied[name])); err == nil && len(text.Sections) > 0 {
			return textfile.Errorf(name, 0, "%s", i18n.T("students would get this lesson text whole, with its feedback and hints; remove it"))
		}
	}
	for _, lesson := range c.Lessons() {
		for _, s := range p.solutions(lesson) {
			for _, name := range copied.Names() {
				if s.isIn(substance(copied[name])) {
					return textfile.Errorf(name, 0, "%s", i18n.T("students would get this file, and it holds all of %s; change or remove it", s.path))
				}
			}
		}
	}
	return nil
}

// solution is one file of a right answer, beside the starter that it mends.
type solution struct{ path, content, starter string }

func (s solution) isIn(file string) bool {
	// Where the fix is to delete something, the starter itself holds all of it.
	if strings.Contains(s.starter, s.content) {
		return file == s.content && file != s.starter
	}
	return strings.Contains(file, s.content)
}

// solutions lists a lesson's reference, its other right answers and its answer key.
// What cannot be read of those is for the pack's check to report.
func (p *Pack) solutions(lesson *course.Lesson) (all []solution) {
	add := func(dir string, files course.Files) {
		for _, name := range files.Names() {
			if content := substance(files[name]); content != "\n" {
				all = append(all, solution{path.Join(dir, name), content, substance(lesson.Starter[name])})
			}
		}
	}
	files, _ := course.ReadFiles(p.Tree, lesson.SolutionDir())
	add(lesson.SolutionDir(), lesson.Reference.With(course.Files{"answers.yaml": files["answers.yaml"]}))
	variants, _ := selftest.Variants(p.Tree, lesson)
	for _, variant := range variants {
		if variant.Fails == "" && variant.Name != "reference" {
			add(path.Join(lesson.SolutionDir(), "testdata", variant.Name), variant.Files)
		}
	}
	return all
}

// substance is a file's lines, each between newlines, whatever their spacing and the comments among them.
func substance(content []byte) string {
	var kept strings.Builder
	for line := range strings.Lines(string(content)) {
		if line = strings.Join(strings.Fields(line), " "); line != "" && !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "//") {
			kept.WriteString("\n" + line)
		}
	}
	return kept.String() + "\n"
}
