package pack

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
)

// Kinds lists the kinds of lesson that New can write. The first is the default. From go,
// which is for the xDS host, to gateway, there is one for each host.
var Kinds = []string{"yaml", "go", "informer", "controller", "gateway", "project", "questions"}

//go:embed scaffold
var scaffolds embed.FS

// New adds a working lesson to the pack in dir, which it creates if need be. An
// empty id names the lesson after the pack and the kind. It returns the id.
func New(dir, id, kind string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fault.Usage.Wrap(err)
	}
	name := nameFor(dir)
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		existing, err := Open(dir)
		if err == nil {
			err = existing.RequireAnswers()
		}
		if err != nil {
			return "", err
		}
		name = existing.Pack.Name
	}
	if id == "" {
		id = name + "/" + kind + "-lesson"
	}
	if !course.IsLessonID(id) {
		return "", fault.Usage.Wrap(i18n.Errorf("%q cannot name a lesson; write CHAPTER/LESSON, in lower-case letters, digits and hyphens", id))
	}
	siblings, _ := fs.Glob(os.DirFS(dir), path.Join("chapters", path.Dir(id), "*", "lesson.yaml"))
	fill := strings.NewReplacer("@PACK@", name, "@CHAPTER@", path.Dir(id), "@ID@", id, "@NUMBER@", strconv.Itoa(len(siblings)+1))

	files := map[string][]byte{}
	for _, scaffold := range []string{"pack", kind} {
		data, err := scaffolds.ReadFile("scaffold/" + scaffold + ".txtar")
		if err != nil {
			return "", fault.Unknown(i18n.T("kind of lesson"), kind, Kinds)
		}
		for _, file := range txtar.Parse([]byte(fill.Replace(string(data)))).Files {
			if _, err := os.Lstat(filepath.Join(dir, file.Name)); err != nil {
				files[file.Name] = file.Data
			} else if scaffold == kind {
				return "", fault.Usage.Wrap(i18n.Errorf("%s already has %s; name another lesson", dir, file.Name))
			}
		}
	}
	return id, saveAll(dir, files)
}
