package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
)

// Export copies a project into dir, which must be new or empty, as a module with the given path.
// tree has the go.mod and go.sum that it was built with.
func (w *Workspace) Export(lesson *course.Lesson, tree fs.FS, modulePath, dir string) error {
	if !lesson.Project {
		return fault.Usage.Wrap(i18n.Errorf("%s is no project, and runs only inside the lab; name one such as project/controller", lesson.ID))
	}
	if err := module.CheckImportPath(modulePath); err != nil {
		return fault.Usage.Wrap(i18n.Errorf("%w; write one such as example.com/gateway", err))
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Usage.Wrap(i18n.Errorf("%s is not an empty folder; name a new one", dir))
	}
	own, err := w.Files(lesson)
	if err != nil {
		return err
	}
	files := own.With(lesson.Given)
	goMod, err := fs.ReadFile(tree, "go.mod")
	if err == nil {
		files["go.sum"], err = fs.ReadFile(tree, "go.sum")
	}
	if err != nil {
		return err
	}
	ours := modfile.ModulePath(goMod)
	files["go.mod"] = bytes.Replace(goMod, []byte(ours), []byte(modulePath), 1)
	for name, content := range files {
		if path.Ext(name) == ".go" { // for its own subpackages
			content = bytes.ReplaceAll(content, []byte(`"`+path.Join(ours, lesson.Dir())+"/"), []byte(`"`+modulePath+"/"))
		}
		if err := archive.Save(filepath.Join(dir, filepath.FromSlash(name)), content); err != nil {
			return err
		}
	}
	return nil
}
