package runner

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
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

// WorkspaceFiles returns ModuleFiles without the file that holds the answers of the
// gateway chapter. Exercises compile without it, and a check has its own copy.
func WorkspaceFiles(module fs.FS) (map[string][]byte, error) {
	files, err := ModuleFiles(module)
	delete(files, "lab/gatewayhost/reference.go")
	return files, err
}

var mainClause = regexp.MustCompile(`(?m)^package main\b`)

// programFiles returns packages and a main that runs whichever of them it is asked for, and the
// folder of that main. A whole program by itself is its own.
func programFiles(packages []Package) (files map[string][]byte, mainDir string) {
	files = map[string][]byte{}
	var imports, cases bytes.Buffer
	for _, p := range packages {
		dir := p.Dir
		if len(packages) > 1 {
			dir = path.Join(dir, p.digest())
		}
		for name, content := range p.Files {
			if p.Main && len(packages) > 1 {
				content = mainClause.ReplaceAll(content, []byte("package program"))
			}
			files[path.Join(dir, name)] = content
		}
		call := "host.Run(" + p.digest() + ".Program())"
		if p.Main && len(packages) == 1 {
			return files, dir
		} else if p.Main {
			files[path.Join(dir, "cplab_main.go")], call = []byte("package program\nfunc CplabMain() { main() }\n"), p.digest()+".CplabMain()"
		}
		fmt.Fprintf(&imports, "import %s %q\n", p.digest(), path.Join(modulePath, dir))
		fmt.Fprintf(&cases, "case %q: %s\n", p.digest(), call)
	}
	if !packages[0].Main {
		fmt.Fprintf(&imports, "import %q\n", modulePath+"/lab/host")
	}
	// The random comment keeps main out of Go's cache, so that go build -v always says when it gets there.
	files["main.go"] = fmt.Appendf(nil, "package main // %s\nimport \"os\"\n%sfunc main() {\nswitch os.Getenv(%q) {\n%s}\n}\n",
		rand.Text(), &imports, programVariable, &cases)
	return files, "."
}

func writeFiles(tree string, files map[string][]byte) error {
	for name, content := range files {
		if err := writeFile(filepath.Join(tree, name), content); err != nil {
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
