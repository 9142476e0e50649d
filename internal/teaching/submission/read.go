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
	r, s := workspace.NewReader(tree), &Submission{}
	if err := readManifest(r, s); err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	s.Student = StudentID(s.Student)
	var err error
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
