// Package gradescope writes the autograder zip that Gradescope builds an image from.
package gradescope

import (
	"bytes"
	"debug/buildinfo"
	"embed"
	"os"
	"path"
	"strings"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

//go:embed setup.sh run_autograder
var scripts embed.FS

// Bundle is what an autograder marks with.
type Bundle struct {
	// Program is the path of a cplab for Linux.
	Program string
	// Assignment is the assignment file, and Pack the instructor's copy by path. Either may be nil.
	Assignment []byte
	Pack       map[string][]byte
	// Language is that of the feedback.
	Language i18n.Language
	// Unconfined marks even where the autograder's kernel cannot confine files.
	Unconfined bool
}

// Save writes the bundle to name, and returns the architecture that it runs on.
func (b Bundle) Save(name string) (architecture string, err error) {
	program, err := os.ReadFile(b.Program)
	if err != nil {
		return "", fault.Usage.Wrap(err)
	}
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil || setting(info, "GOOS") != "linux" || path.Base(info.Path) != "cplab" {
		return "", fault.Usage.Wrap(i18n.Errorf("%s is not a cplab for Linux; build one with GOOS=linux GOARCH=amd64 make build, and name it with --bundle-program", b.Program))
	}
	files, flags := map[string][]byte{"cplab": program}, []string{"--lang=" + string(b.Language)}
	if b.Assignment != nil {
		files["assignment.yaml"], flags = b.Assignment, append(flags, "--assignment=assignment.yaml")
	}
	if b.Pack != nil {
		flags = append(flags, "--pack=pack")
	}
	for name, content := range b.Pack {
		files["pack/"+name] = content
	}
	architecture = setting(info, "GOARCH")
	goVersion, _, _ := strings.Cut(strings.ReplaceAll(info.GoVersion, "-X:", " "), " ") // experiments follow it
	grade := "grade"
	if b.Unconfined {
		grade += " --unconfined"
	}
	fill := strings.NewReplacer("@FLAGS@", strings.Join(flags, " "), "@GRADE@", grade, "@GO@", goVersion, "@ARCH@", architecture)
	for _, script := range []string{"setup.sh", "run_autograder"} {
		source, err := scripts.ReadFile(script)
		if err != nil {
			return "", err
		}
		files[script] = []byte(fill.Replace(string(source)))
	}
	data, err := archive.Zip(files, "cplab", "setup.sh", "run_autograder")
	if err != nil {
		return "", err
	}
	return architecture, archive.Save(name, data)
}

func setting(info *buildinfo.BuildInfo, key string) string {
	for _, s := range info.Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}
