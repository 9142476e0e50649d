package engine

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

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
