package engine

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/xds/envoyfile"
)

// File is a file that a command can name.
type File struct {
	// Path is what errors call it.
	Path string
	Data []byte
}

// Files is where a command looks for the files that it names: first in Dir, the
// caller's folder, if there is one, and then among the lesson's own.
type Files struct {
	Dir    string
	Lesson map[string]File
}

// Read returns the file with the given name.
func (f Files) Read(name string) (File, error) {
	if f.Dir != "" {
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(f.Dir, name)
		}
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return File{}, fault.Usage.Wrap(err)
		case !info.Mode().IsRegular():
			return File{}, fault.Usage.Wrap(i18n.Errorf("%s is not a regular file", name))
		case info.Size() > envoyfile.MaxSize:
			return File{}, envoyfile.TooLarge(name)
		default:
			data, err := os.ReadFile(path)
			return File{Path: name, Data: data}, fault.Usage.Wrap(err)
		}
	}
	if file, ok := f.Lesson[name]; ok {
		return file, nil
	}
	if len(f.Names()) == 0 {
		return File{}, fault.Usage.Wrap(i18n.Errorf("there is no file %s; give its path from the folder that you are in", name))
	}
	return File{}, fault.Unknown(i18n.T("file"), name, f.Names())
}

// Names lists the lesson's files, and the YAML and JSON ones in Dir.
func (f Files) Names() []string {
	names := slices.Collect(maps.Keys(f.Lesson))
	entries, _ := os.ReadDir(f.Dir)
	for _, entry := range entries {
		if slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// listing describes the lab's own files by the comments that open them, and names the others.
func (f Files) listing() []string {
	var own, lessons [][]string
	var yours []string
	for _, name := range f.Names() {
		file, given := f.Lesson[name]
		switch folder, base, nested := strings.Cut(name, "/"); {
		case !given:
			yours = append(yours, draw.Safe(name))
		case !nested:
			own = append(own, []string{draw.Safe(name), openingComment(file.Data)})
		case len(lessons) > 0 && lessons[len(lessons)-1][0] == folder+"/":
			lessons[len(lessons)-1][1] += " " + base
		default:
			lessons = append(lessons, []string{folder + "/", base})
		}
	}
	var lines []string
	section := func(heading string, body []string) {
		if len(body) > 0 {
			lines = draw.Stack(lines, append([]string{heading}, body...))
		}
	}
	section(i18n.T("This lab's files; show FILE prints one, and edit FILE copies it:"), helpTable(own))
	section(i18n.T("The lessons' files, named as LESSON/FILE:"), helpTable(lessons))
	section(i18n.T("In your folder:"), draw.Indent("  ", draw.Wrap(strings.Join(yours, " "), helpWidth-2, draw.Plain)))
	if lines == nil {
		return []string{i18n.T("This lab has no files of its own, and your folder has no YAML or JSON file.")}
	}
	return lines
}

func openingComment(data []byte) string {
	var words []string
	for line := range strings.Lines(string(data)) {
		comment, ok := strings.CutPrefix(line, "# ")
		if !ok {
			break
		}
		words = append(words, strings.Fields(comment)...)
	}
	return draw.Safe(strings.Join(words, " "))
}

// scratchCopy returns the name of a file in Dir that the caller may edit: the named one if it is
// there, and otherwise a copy of the lesson's. Its new name leaves the original within reach.
func (f Files) scratchCopy(name string) (string, error) {
	file, err := f.Read(name)
	if _, given := f.Lesson[name]; err != nil || !given {
		return name, err
	}
	if f.Dir == "" {
		return "", fault.Usage.Wrap(i18n.Errorf("%s cannot be used here", "edit"))
	}
	if _, err := os.Stat(filepath.Join(f.Dir, name)); err == nil {
		return name, nil
	}
	if filepath.Ext(name) == ".go" {
		return "", fault.Usage.Wrap(i18n.Errorf("no command reads a copy of Go code; edit the exercise itself, %s", file.Path))
	}
	name = "my-" + strings.ReplaceAll(name, "/", "-")
	scratch, err := os.OpenFile(filepath.Join(f.Dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return name, nil // it holds their earlier edits
	}
	if err == nil {
		_, err = scratch.Write(file.Data)
		err = errors.Join(err, scratch.Close())
	}
	return name, fault.Usage.Wrap(err)
}
