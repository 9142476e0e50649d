package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

// sameName reports whether a file was meant to have the wanted name: in any case or
// width, with .yml for .yaml, or with the .txt that Notepad adds.
func sameName(saved, wanted string) bool {
	fold := func(name string) string {
		name = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(width.Fold.String(name))), ".txt")
		if stem, short := strings.CutSuffix(name, ".yml"); short {
			return stem + ".yaml"
		}
		return name
	}
	return fold(saved) == fold(wanted)
}

// exerciseDir returns a lesson's folder, in whatever case tree has it.
func exerciseDir(tree fs.FS, lesson *course.Lesson) string {
	if _, err := fs.Stat(tree, lesson.Dir()); !errors.Is(err, fs.ErrNotExist) {
		return lesson.Dir()
	}
	var pattern []rune
	for _, r := range lesson.Dir() {
		if unicode.IsLetter(r) {
			pattern = append(pattern, '[', r, unicode.ToUpper(r), ']')
		} else {
			pattern = append(pattern, r)
		}
	}
	matches, _ := fs.Glob(foldersOnly{tree}, string(pattern))
	return append(matches, lesson.Dir())[0]
}

// foldersOnly opens nothing else, since listing a named pipe would wait for ever.
type foldersOnly struct{ tree fs.FS }

func (f foldersOnly) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(f.tree, name); err != nil || !info.IsDir() {
		return nil, fs.ErrNotExist
	}
	return f.tree.Open(name)
}

// ownNames lists the learner's files in dir, by their paths within it.
func ownNames(tree fs.FS, dir string, lesson *course.Lesson) (names []string, err error) {
	err = fs.WalkDir(tree, dir, func(full string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(full, dir+"/")
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return unreachable(full, err)
		case full == dir:
		case entry.IsDir():
			if !lesson.Owns(name + "/any.go") {
				return fs.SkipDir
			}
		case lesson.Owns(name) || standsFor(lesson, name) != "":
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// standsFor returns the editable file of which name is another spelling, or "".
func standsFor(lesson *course.Lesson, name string) string {
	if lesson.Starter[name] != nil || lesson.Given[name] != nil {
		return ""
	}
	editable := lesson.Starter.Names()
	if i := slices.IndexFunc(editable, func(wanted string) bool { return sameName(name, wanted) }); i >= 0 {
		return editable[i]
	}
	return ""
}

// asMeant lets a file that was saved under another spelling take the place of an
// editable one that is missing or untouched.
func asMeant(lesson *course.Lesson, saved course.Files) course.Files {
	files := maps.Clone(saved)
	for _, name := range saved.Names() {
		if wanted := standsFor(lesson, name); wanted != "" {
			if present, ok := files[wanted]; !ok || bytes.Equal(textfile.Normalize(present), lesson.Starter[wanted]) {
				files[wanted] = saved[name]
			}
			delete(files, name)
		}
	}
	return files
}
