// Package pack opens, scaffolds, proves and exports an instructor's own lessons.
package pack

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/teaching/assignment"
)

const (
	// Format is the version of the layout that this cplab reads and writes.
	Format = 1

	manifestFile   = "pack.yaml"
	assignmentFile = "assignment.yaml"
)

// Pack is an open pack.
type Pack struct {
	course.Source
	// Assignment is the one in the pack, or nil. Another may be put in its place.
	Assignment *assignment.Assignment

	path string
}

var (
	// A name is part of a file's name in each workspace that keeps the pack.
	validName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
)

// nameFor makes a pack's name of its folder's.
func nameFor(path string) string {
	absolute, _ := filepath.Abs(path)
	base := strings.ToLower(strings.TrimSuffix(filepath.Base(absolute), ".zip"))
	if name := strings.Trim(notInName.ReplaceAllString(base, "-"), "-"); validName.MatchString(name) {
		return name
	}
	return "homework"
}

// Open opens the pack in a folder or a zip.
func Open(path string) (*Pack, error) {
	tree := os.DirFS(path)
	if info, err := os.Stat(path); err != nil {
		return nil, fault.Usage.Wrap(err)
	} else if !info.IsDir() {
		if tree, err = archive.Open(path); err != nil {
			return nil, textfile.Errorf(path, 0, "%w", err)
		}
	}
	tree, found := archive.Root(tree, manifestFile, "chapters")
	if !found {
		return nil, fault.Usage.Wrap(i18n.Errorf("%s is not a pack, as it has no pack.yaml or chapters/; create one with: cplab pack new DIR", path))
	}
	manifest, err := readManifest(tree, path)
	if err != nil {
		return nil, err
	}
	p := &Pack{Source: course.Source{Tree: tree, Pack: manifest}, path: path}
	if data, err := fs.ReadFile(tree, assignmentFile); err == nil {
		if p.Assignment, err = assignment.Parse(filepath.Join(path, assignmentFile), data); err != nil {
			return nil, err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Usage.Wrap(err)
	}
	if manifest.Sealed {
		files, err := p.Files()
		if err == nil {
			manifest.Archive, err = archive.Zip(files)
		}
		return p, err
	}
	return p, nil
}

func readManifest(tree fs.FS, path string) (*course.Pack, error) {
	manifest, name := &course.Pack{Format: Format, Name: nameFor(path)}, filepath.Join(path, manifestFile)
	data, err := fs.ReadFile(tree, manifestFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Usage.Wrap(err)
	}
	if err := course.RefuseNewer(name, data, Format); err != nil {
		return nil, err
	}
	if err := textfile.DecodeYAML(name, data, manifest); err != nil {
		return nil, err
	}
	if !validName.MatchString(manifest.Name) {
		return nil, textfile.Errorf(name, 0, "%s", i18n.T("a pack's name is lower-case letters, digits and hyphens"))
	}
	for _, kind := range manifest.Share {
		if kind != course.SectionHint && kind != course.SectionRecap {
			return nil, textfile.Errorf(name, 0, "share: %w", fault.Unknown(i18n.T("kind of section"), kind, []string{course.SectionHint, course.SectionRecap}))
		}
	}
	return manifest, nil
}

// Course reads the pack's lessons, on the terms of its assignment.
func (p *Pack) Course(seed int64) (*course.Course, error) {
	c, err := p.Load(seed)
	if err != nil {
		return nil, textfile.Errorf(p.path, 0, "%w", err)
	}
	// A lesson whose chapter.yaml is missing would otherwise be left out in silence.
	scripts, _ := fs.Glob(p.Tree, "chapters/*/*/lesson.yaml")
	if len(scripts) == 0 || len(scripts) != len(c.Lessons()) {
		return nil, textfile.Errorf(p.path, 0, "%s", i18n.T("each lesson needs chapters/C/chapter.yaml and chapters/C/L/lesson.yaml; add one with: cplab pack new DIR C/L"))
	}
	if p.Assignment != nil {
		err = p.Assignment.Apply(c)
	}
	return course.Only(c.Lessons()), err
}

// Files returns every file of the pack, by slash-separated path.
func (p *Pack) Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, root := range []string{manifestFile, assignmentFile, "chapters", "exercises", "solutions"} {
		err := fs.WalkDir(p.Tree, root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name], err = fs.ReadFile(p.Tree, name)
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fault.Usage.Wrap(err)
		}
	}
	return files, nil
}

func saveAll(dir string, files map[string][]byte) error {
	for name, content := range files {
		if err := archive.Save(filepath.Join(dir, filepath.FromSlash(name)), content); err != nil {
			return err
		}
	}
	return nil
}
