package submission_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/teaching/submission"
)

const file = "exercises/c/l/a.go"

var lessons = []*course.Lesson{{ID: "c/l", Starter: course.Files{"a.go": {}}, Given: course.Files{course.ProgramFile: {}}}}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestZips(t *testing.T) {
	mine, manifest := []byte("mine\n"), []byte("format: 1\nstudent: 007\nlater: field\n")
	for name, test := range map[string]struct {
		files   map[string][]byte
		refusal string
	}{
		"clean":       {files: map[string][]byte{"submission.yaml": manifest, file: mine}},
		"macOS":       {files: map[string][]byte{"hw/submission.yaml": manifest, "hw/" + file: mine, "__MACOSX/hw/._submission.yaml": {1}, "hw/exercises/c/l/._a.go": {1}}},
		"Windows":     {files: map[string][]byte{"\xd7\xf7\\": {}, "\xd7\xf7\\submission.yaml": manifest, "\xd7\xf7\\exercises\\c\\l\\a.go": []byte("\ufeffmine\r\n")}},
		"not its own": {files: map[string][]byte{"./submission.yaml": manifest, file: mine, "exercises/c/l/Program.go": mine, "exercises/c/l/x.s": mine}},
		"outside":     {map[string][]byte{"submission.yaml": manifest, `..\escaped`: mine}, "leads outside"},
		"absolute":    {map[string][]byte{"submission.yaml": manifest, "/escaped": mine}, "leads outside"},
		"inflates":    {map[string][]byte{"submission.yaml": manifest, file: make([]byte, 2<<20)}, "larger than"},
		"newer":       {map[string][]byte{"submission.yaml": []byte("format: 2")}, "newer cplab"},
		"other":       {map[string][]byte{"essay.docx": mine}, "not a workspace or a submission"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "s.zip")
			data, err := archive.Zip(test.files)
			check(t, err)
			check(t, archive.Save(path, data))
			s, err := (submission.Upload{Path: path}).Open(lessons)
			if test.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), test.refusal) {
					t.Errorf("got %v, want %q", err, test.refusal)
				}
			} else if err != nil || s.Student != "007" || !s.Files["c/l"].Equal(course.Files{"a.go": mine}) {
				t.Errorf("got %+v, %v", s, err)
			}
		})
	}
}

func TestFolderIsReadOnlyWithinItself(t *testing.T) {
	reference := filepath.Join(t.TempDir(), "a.go")
	check(t, archive.Save(reference, []byte("the answer")))
	for name, create := range map[string]func(string) error{
		"a link out":   func(path string) error { return os.Symlink(reference, path) },
		"a named pipe": func(path string) error { return syscall.Mkfifo(path, 0o600) },
	} {
		dir := t.TempDir()
		check(t, archive.Save(filepath.Join(dir, "cplab.yaml"), []byte("format: 1")))
		check(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(file)), 0o755))
		check(t, create(filepath.Join(dir, file)))
		if _, err := (submission.Upload{Path: dir}).Open(lessons); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}
