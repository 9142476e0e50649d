package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/archive"
	"github.com/cplab/cplab/internal/course"
	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
)

// Export writes the students' copy to out: a zip if it is named as one, and otherwise
// a new folder. The copy is assembled from what students need, not by removing what
// they must not have, so a stray file in the pack stays out of it.
func (p *Pack) Export(out string) error {
	if err := p.RequireAnswers(); err != nil {
		return err
	}
	c, err := p.Course(course.DefaultSeed)
	if err != nil {
		return err
	}
	e := exporter{Pack: p, files: map[string][]byte{}}
	if e.files[manifestFile], err = yaml.Marshal(course.Pack{Format: Format, Name: p.Pack.Name, Sealed: true}); err != nil {
		return err
	}
	for _, chapter := range c.Chapters {
		if err := e.addChapter(chapter); err != nil {
			return err
		}
	}
	if err := e.refuseReferences(c); err != nil {
		return err
	}
	if strings.EqualFold(filepath.Ext(out), ".zip") {
		data, err := archive.Zip(e.files)
		if err != nil {
			return err
		}
		if earlier, err := Open(out); err == nil && !earlier.Pack.Sealed {
			return fault.Usage.Wrap(i18n.Errorf("%s is an instructor's copy; name another file", out))
		}
		return archive.Save(out, data)
	}
	if entries, err := os.ReadDir(out); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Usage.Wrap(i18n.Errorf("%s is not empty; name a new folder", out))
	}
	return saveAll(out, e.files)
}

// RequireAnswers fails if the pack is the students' copy.
func (p *Pack) RequireAnswers() error {
	if p.Pack.Sealed {
		return fault.Usage.Wrap(i18n.Errorf("%s is the students' copy, which has no answers; use the instructor's copy", p.path))
	}
	return nil
}

type exporter struct {
	*Pack
	files map[string][]byte
}

func (e exporter) addChapter(chapter *course.Chapter) error {
	dir := "chapters/" + chapter.ID
	var said []byte
	for _, lesson := range chapter.Lessons {
		words, err := e.addFolder("chapters/"+lesson.ID, "lesson.yaml", nil)
		if err != nil {
			return err
		}
		said = append(said, words...)
		for name, content := range lesson.Starter.With(lesson.Given) {
			e.files[path.Join(lesson.Dir(), name)] = content
		}
	}
	_, err := e.addFolder(dir, "chapter.yaml", said)
	return err
}

// addFolder adds a folder's script and texts, and the fixtures that either they or
// said name. It returns the words of all three.
func (e exporter) addFolder(dir, script string, said []byte) ([]byte, error) {
	files, err := course.ReadFiles(e.Tree, dir)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	kept := course.Files{}
	if kept[script], err = withoutComments(files[script]); err != nil {
		return nil, textfile.YAMLError(path.Join(dir, script), err)
	}
	for _, language := range i18n.Languages {
		if name := string(language) + ".md"; files[name] != nil {
			if kept[name], err = e.sealText(path.Join(dir, name), files[name]); err != nil {
				return nil, err
			}
		}
	}
	for _, content := range kept {
		said = slices.Concat(said, []byte("\n"), content)
	}
	for name, content := range files {
		if _, done := kept[name]; !done && names(said, name) {
			kept[name] = content
		}
	}
	for name, content := range kept {
		e.files[path.Join(dir, name)] = content
	}
	return said, nil
}

// names reports whether words has the name of a file, and not just as part of a longer one.
func names(words []byte, file string) bool {
	return regexp.MustCompile(`(^|[^\w.-])` + regexp.QuoteMeta(file) + `($|[^\w-])`).Match(words)
}

var htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)

// withoutComments drops an author's notes from a script.
func withoutComments(script []byte) ([]byte, error) {
	// Until it is replaced, the placeholder is not valid inside { } or [ ].
	placeholder, standIn := []byte(course.SeedPlaceholder), []byte("CPLABSEED")
	var document yaml.Node
	if err := yaml.Unmarshal(bytes.ReplaceAll(script, placeholder, standIn), &document); err != nil || document.IsZero() {
		return []byte{}, err
	}
	var strip func(*yaml.Node)
	strip = func(node *yaml.Node) {
		node.HeadComment, node.LineComment, node.FootComment = "", "", ""
		for _, child := range node.Content {
			strip(child)
		}
	}
	strip(&document)
	stripped, err := yaml.Marshal(&document)
	return bytes.ReplaceAll(stripped, standIn, placeholder), err
}

// sealText writes a text again, with no feedback or comments, and with only the
// hints and recap that the pack shares.
func (e exporter) sealText(name string, source []byte) ([]byte, error) {
	text, err := course.ParseText(name, htmlComment.ReplaceAllString(string(source), ""))
	if err != nil {
		return nil, err
	}
	out := fmt.Appendf(nil, "# %s\n\n%s\n", text.Title, text.Intro)
	for _, section := range text.Sections {
		telling := section.Kind == course.SectionHint || section.Kind == course.SectionRecap
		if telling && !slices.Contains(e.Pack.Pack.Share, section.Kind) {
			continue
		}
		heading := strings.TrimSpace(section.Kind + " " + section.ID)
		out = fmt.Appendf(out, "\n## %s\n\n%s\n\n", strings.TrimSuffix(heading+": "+section.Headline, ": "), section.Body)
		// In the order of their ids: an author may have written the right one first.
		for _, id := range slices.Sorted(maps.Keys(section.Choices)) {
			out = fmt.Appendf(out, "- %s: %s\n", id, strings.ReplaceAll(section.Choices[id].Text, "\n", "\n  "))
		}
	}
	return out, nil
}

// refuseReferences fails if a reference would go out under some other name.
func (e exporter) refuseReferences(c *course.Course) error {
	for _, lesson := range c.Lessons() {
		for name, reference := range lesson.Reference {
			if bytes.Equal(reference, lesson.Starter[name]) {
				continue
			}
			for _, exported := range course.Files(e.files).Names() {
				if bytes.Equal(e.files[exported], reference) {
					return textfile.Errorf(exported, 0, "%s", i18n.T("students would get this file, and it is the same as %s; change or remove it", path.Join(lesson.SolutionDir(), name)))
				}
			}
		}
	}
	return nil
}
