package submission

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/archive"
	"github.com/cplab/cplab/internal/course"
	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
	"github.com/cplab/cplab/internal/workspace"
)

// The limits on what is read of one submission.
const (
	maxFile        = 1 << 20
	maxTotal       = 16 << 20
	maxLessonFiles = 50
)

// Open reads the work for lessons from a zip or a folder, which is a submission or
// a workspace. It changes nothing.
func Open(name string, lessons []*course.Lesson) (*Submission, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	if !info.IsDir() {
		tree, err := archive.Open(name)
		if err != nil {
			return nil, err
		}
		return read(tree, lessons)
	}
	// A root follows no link out of the folder, such as one to the instructor's answers.
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	defer root.Close()
	return read(root.FS(), lessons)
}

func read(tree fs.FS, lessons []*course.Lesson) (*Submission, error) {
	tree, found := archive.Root(tree, manifestFile, workspace.SettingsFile)
	if !found {
		return nil, fault.Usage.Wrap(i18n.Errorf("it is not a workspace or a submission, as it has no %s or %s", workspace.SettingsFile, manifestFile))
	}
	r := &reader{tree: tree, left: maxTotal}
	s := &Submission{Files: map[string]course.Files{}}
	if err := r.manifest(&s.Manifest); err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	for _, lesson := range lessons {
		var err error
		if s.Files[lesson.ID], err = r.lesson(lesson); err != nil {
			return s, fault.Usage.Wrap(err)
		}
	}
	data, err := r.file(workspace.AnswersFile)
	if err == nil {
		s.Answers, err = workspace.ParseAnswers(workspace.AnswersFile, data)
	}
	s.AnswersErr = fault.Usage.Wrap(err)
	return s, nil
}

type reader struct {
	tree fs.FS
	left int // bytes
}

func (r *reader) manifest(out *Manifest) error {
	settings, err := r.file(workspace.SettingsFile)
	if err == nil {
		err = course.RefuseNewer(workspace.SettingsFile, settings, workspace.Format)
	}
	if err != nil {
		return err
	}
	data, err := r.file(manifestFile)
	if err == nil {
		err = course.RefuseNewer(manifestFile, data, Format)
	}
	if err != nil {
		return err
	}
	// Unknown fields are passed over, so a later cplab can add some within this format.
	if err := yaml.Unmarshal(data, out); err != nil {
		return textfile.YAMLError(manifestFile, err)
	}
	return nil
}

func (r *reader) lesson(lesson *course.Lesson) (course.Files, error) {
	files := course.Files{}
	// Listing a named pipe would wait for ever.
	if info, err := fs.Stat(r.tree, lesson.Dir()); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return files, nil
	}
	entries, err := fs.ReadDir(r.tree, lesson.Dir())
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() || !lesson.Owns(entry.Name()) {
			continue
		}
		if len(files) == maxLessonFiles {
			return nil, i18n.Errorf("%s has more than %d files", lesson.Dir(), maxLessonFiles)
		}
		if files[entry.Name()], err = r.file(path.Join(lesson.Dir(), entry.Name())); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// file returns nil for a file that is not there.
func (r *reader) file(name string) ([]byte, error) {
	switch info, err := fs.Stat(r.tree, name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, i18n.Errorf("%s is not a regular file", name)
	}
	file, err := r.tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	switch r.left -= len(data); {
	case err != nil:
		return nil, textfile.Errorf(name, 0, "%w", err)
	case len(data) > maxFile:
		return nil, i18n.Errorf("%s is larger than %d MB; split it", name, maxFile>>20)
	case r.left < 0:
		return nil, i18n.Errorf("its files come to more than %d MB", maxTotal>>20)
	}
	return textfile.Normalize(data), nil
}
