package learner

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ModuleFiles returns what an exercise needs around it in order to compile, by
// slash-separated path: go.mod, go.sum and lab/ without its tests.
func ModuleFiles(module fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, root := range []string{"go.mod", "go.sum", "lab"} {
		err := fs.WalkDir(module, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
				return err
			}
			files[name], err = fs.ReadFile(module, name)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func writeModule(dir string, module fs.FS) error {
	files, err := ModuleFiles(module)
	if err != nil {
		return err
	}
	for name, content := range files {
		if err := writeFile(filepath.Join(dir, name), content); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o600)
}
