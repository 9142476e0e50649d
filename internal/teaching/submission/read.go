package submission

import (
	"cmp"
	"io/fs"
	"os"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

// Open reads the work for lessons from a zip or a folder, which is a submission or
// a workspace. It changes nothing.
func (u Upload) Open(lessons []*course.Lesson) (*Submission, error) {
	if u.download != nil {
		tree, err := within(u.download, u.name)
		if err != nil {
			return nil, err
		}
		return read(tree, lessons)
	}
	stat := os.Stat
	if u.InDownload {
		stat = os.Lstat
	}
	info, err := stat(u.Path)
	switch {
	case err != nil:
		return nil, fault.Usage.Wrap(err)
	case info.Mode().Type() == fs.ModeSymlink:
		return nil, fault.Usage.Wrap(i18n.Errorf("it is a link; to mark what it leads to, name it by itself"))
	case !info.IsDir():
		tree, err := archive.Open(u.Path)
		if err != nil {
			return nil, err
		}
		return read(tree, lessons)
	}
	// A root follows no link out of the folder, such as one to the instructor's answers.
	root, err := os.OpenRoot(u.Path)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	defer root.Close()
	return read(root.FS(), lessons)
}

// within opens a folder of tree, or a zip that is in it.
func within(tree fs.FS, name string) (fs.FS, error) {
	switch info, err := fs.Stat(tree, name); {
	case err != nil:
		return nil, fault.Usage.Wrap(err)
	case info.IsDir():
		return fs.Sub(tree, name)
	case !info.Mode().IsRegular():
		return nil, fault.Usage.Wrap(i18n.Errorf("%s is not a regular file", name))
	case info.Size() > archive.MaxSize:
		return nil, fault.Usage.Wrap(i18n.Errorf("the zip is larger than %d MB", archive.MaxSize>>20))
	}
	data, err := fs.ReadFile(tree, name)
	if err != nil {
		return nil, fault.Usage.Wrap(i18n.Errorf("it is not a zip, or it is damaged (%w)", err))
	}
	return archive.Read(data)
}

// rootOf finds the submission in tree, even if it has been zipped a second time.
func rootOf(tree fs.FS) (fs.FS, error) {
	if root, found := archive.Root(tree, markers...); found {
		return root, nil
	}
	if names := search(tree, ".", searchDepth); len(names) == 1 {
		inner, err := within(tree, names[0])
		if err != nil {
			return nil, err
		}
		if root, found := archive.Root(inner, markers...); found {
			return root, nil
		}
	}
	return nil, fault.Usage.Wrap(i18n.Errorf("it is not a workspace or a submission, as it has no %s or %s", workspace.SettingsFile, manifestFile))
}

func read(tree fs.FS, lessons []*course.Lesson) (*Submission, error) {
	tree, err := rootOf(tree)
	if err != nil {
		return nil, err
	}
	r, s := workspace.NewReader(tree), &Submission{}
	if err := readManifest(r, s); err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	s.Student = StudentID(s.Student)
	if s.Files, err = r.Exercises(lessons); err != nil {
		return s, err
	}
	name, data, unread := r.Answers()
	s.sheet, err = workspace.ParseAnswerSheet(name, data)
	s.Answers = s.sheet.Answers()
	s.AnswersErr = fault.Usage.Wrap(cmp.Or(unread, err))
	return s, nil
}

func readManifest(r *workspace.Reader, s *Submission) error {
	settings, err := r.File(workspace.SettingsFile)
	if err == nil {
		err = course.RefuseNewer(workspace.SettingsFile, settings, workspace.Format)
	}
	if err != nil {
		return err
	}
	data, err := r.File(manifestFile)
	if err == nil {
		err = course.RefuseNewer(manifestFile, data, Format)
	}
	if err != nil {
		return err
	}
	// An unknown field is only noted, so that a later cplab can add some within this format.
	s.unknownFields, err = textfile.DecodeKnown(manifestFile, data, &s.Manifest)
	return err
}
