package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

// NewStarterSuffix ends the name of a new starter that is put beside an edited file.
const NewStarterSuffix = ".new"

// Upgraded is what Upgrade did. Each list is of paths in the workspace, in order.
type Upgraded struct {
	// Updated were missing, or not edited, or are the lab's own.
	Updated []string
	// Kept are edited, and their starter has changed. The new one is beside each.
	Kept []string
	// Removed are no longer part of the course.
	Removed []string
	// Backup is the folder that has the edited ones among Updated and Removed, or "".
	Backup string
}

// supplied is a file that cplab puts in a workspace.
type supplied struct {
	content []byte
	// editable is false for the lab's own files, which no check reads from the workspace.
	editable bool
}

func suppliedFiles(c *course.Course, module map[string][]byte) map[string]supplied {
	files := map[string]supplied{}
	for name, content := range module {
		files[name] = supplied{content: content}
	}
	for _, lesson := range c.Lessons() {
		for name, content := range lesson.Starter.With(lesson.Given) {
			files[path.Join(lesson.Dir(), name)] = supplied{content, lesson.Starter[name] != nil}
		}
	}
	return files
}

func digest(content []byte) string { return course.Files{"": textfile.Normalize(content)}.Digest() }

// Outdated reports whether the course has changed a file since the workspace got it.
func (w *Workspace) Outdated(c *course.Course, module map[string][]byte) bool {
	starters, _ := readRecord[string](w, startersFile)
	for name, file := range suppliedFiles(c, module) {
		if given, ok := starters[name]; ok && given != digest(file.content) {
			return true
		}
	}
	return false
}

// Upgrade brings the workspace up to c and module, and loses no edit. The record of
// starters is written last, so an upgrade that is cut short is finished by the next.
func (w *Workspace) Upgrade(c *course.Course, module map[string][]byte) (done Upgraded, err error) {
	err = w.locked(func() error {
		starters, err := readRecord[string](w, startersFile)
		if err != nil {
			return err
		}
		files := suppliedFiles(c, module)
		edits, err := w.planUpgrade(&done, c, files, starters)
		if err == nil && len(edits) > 0 {
			done.Backup, err = w.backUp("upgrade", edits)
		}
		if err == nil {
			err = errors.Join(w.applyUpgrade(done, files), w.keepPacks(c))
		}
		if err != nil {
			return err
		}
		for name, file := range files {
			starters[name] = digest(file.content)
		}
		for _, name := range done.Removed {
			delete(starters, name)
		}
		return writeRecord(w, startersFile, starters)
	})
	return done, err
}

// planUpgrade fills in plan, and returns the edited files that it would replace or remove.
func (w *Workspace) planUpgrade(plan *Upgraded, c *course.Course, files map[string]supplied, starters map[string]string) (course.Files, error) {
	names := slices.Concat(slices.Collect(maps.Keys(files)), slices.Collect(maps.Keys(starters)))
	slices.Sort(names)
	edits := course.Files{}
	for _, name := range slices.Compact(names) {
		file, current := files[name]
		// The files of a lesson that is not in view stay as they are.
		inView := strings.HasPrefix(name, "lab/") || slices.ContainsFunc(c.Lessons(), func(l *course.Lesson) bool { return l.Dir() == path.Dir(name) })
		if !current && (!inView || !fs.ValidPath(name)) {
			continue
		}
		content, err := os.ReadFile(w.Path(name))
		missing := errors.Is(err, fs.ErrNotExist)
		if err != nil && !missing {
			return nil, fault.Usage.Wrap(err)
		}
		edited := !missing && digest(content) != starters[name]
		switch {
		case current && !missing && digest(content) == digest(file.content):
			continue
		case file.editable && edited:
			if starters[name] != digest(file.content) {
				plan.Kept = append(plan.Kept, name)
			}
			continue
		case current:
			plan.Updated = append(plan.Updated, name)
		default:
			plan.Removed = append(plan.Removed, name)
		}
		if edited {
			edits[name] = content
		}
	}
	return edits, nil
}

func (w *Workspace) applyUpgrade(plan Upgraded, files map[string]supplied) error {
	for _, name := range plan.Updated {
		if err := w.write(name, files[name].content); err != nil {
			return err
		}
	}
	for _, name := range plan.Kept {
		if err := w.write(name+NewStarterSuffix, files[name].content); err != nil {
			return err
		}
	}
	for _, name := range plan.Removed {
		if err := os.Remove(w.Path(name)); !errors.Is(err, fs.ErrNotExist) && err != nil {
			return writeError(err)
		}
	}
	return nil
}
