package submission_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/teaching/submission"
)

func TestCheckSubmitAndGradeTakeTheSameWork(t *testing.T) {
	type files = map[string]string
	const dir, answer, link = "exercises/c/l/", "c/l: {q: a}", "a link out"
	lessons := []*course.Lesson{{
		ID: "c/l", Starter: course.Files{"a.go": []byte("starter")}, Given: course.Files{course.ProgramFile: {}},
		Questions: []course.Question{{ID: "q", Choices: []string{"a"}}},
	}}
	crowd := files{}
	for i := range 51 {
		crowd[fmt.Sprintf("%sp%d/b.go", dir, i)] = ""
	}
	for name, test := range map[string]struct {
		saved, want files
		answer      string
		refusal     string
	}{
		"subpackages": {
			saved: files{file: "mine", dir + "util/deep/b.go": "b", dir + "util/program.go": "p", dir + "util/b_test.go": "", dir + "_old/a.go": "", dir + "program.go/c.go": ""},
			want:  files{"a.go": "mine", "util/deep/b.go": "b", "util/program.go": "p"},
		},
		"capitals":            {saved: files{"Exercises/C/l/A.go": "mine", "Answers.yaml": answer}, want: files{"a.go": "mine"}, answer: "a"},
		"saved as":            {saved: files{file: "starter", file + ".txt": "mine", "answers.yaml": "{}\n", "answers.yml": answer}, want: files{"a.go": "mine"}, answer: "a"},
		"the right name wins": {saved: files{file: "mine", file + ".txt": "old", "ａｎｓｗｅｒｓ.YAML.txt": answer}, want: files{"a.go": "mine"}, answer: "a"},
		"rival answers":       {saved: files{"answers.yaml": answer, "answers.yml": "c/l: {q: b}"}, refusal: "both answers.yaml and answers.yml"},
		"too large":           {saved: files{dir + "util/b.go": strings.Repeat(" ", 1<<20+1)}, refusal: "util/b.go is larger than 1 MB"},
		"too many":            {saved: crowd, refusal: "more than 50 files"},
		"a link":              {saved: files{file: link}, refusal: "if it is a link"},
	} {
		t.Run(name, func(t *testing.T) {
			folder, zip := t.TempDir(), filepath.Join(t.TempDir(), "s.zip")
			check(t, archive.Save(filepath.Join(folder, workspace.SettingsFile), []byte("format: 1")))
			for name, content := range test.saved {
				name = filepath.Join(folder, name)
				if check(t, archive.Save(name, []byte(content))); content == link {
					check(t, os.Rename(name, zip+".go"))
					check(t, os.Symlink(zip+".go", name))
				}
			}
			want := course.Files{}
			for name, content := range test.want {
				want[name] = []byte(content)
			}
			judge := func(command string, s *submission.Submission, err error) {
				t.Helper()
				if err == nil {
					err = s.AnswersErr
				}
				if test.refusal != "" {
					if err == nil || !strings.Contains(err.Error(), test.refusal) {
						t.Errorf("%s: got %v, want %q", command, err, test.refusal)
					}
				} else if err != nil || !s.Files["c/l"].Equal(want) || s.Answers["c/l"]["q"] != test.answer {
					t.Errorf("%s: got %+v, %v", command, s, err)
				}
			}

			w, err := workspace.Open(folder)
			check(t, err)
			checked := &submission.Submission{Files: map[string]course.Files{}}
			checked.Answers, checked.AnswersErr = w.Answers()
			checked.Files["c/l"], err = w.Files(lessons[0])
			judge("check", checked, err)

			s, err := (submission.Upload{Path: folder}).Open(lessons)
			judge("grade", s, err)

			data, err := submission.Zip(w, lessons, nil, submission.Manifest{Student: "\u3000２０２７ａ"})
			if err == nil {
				check(t, archive.Save(zip, data))
				if s, err = (submission.Upload{Path: zip}).Open(lessons); err == nil && s.Student != "2027a" {
					t.Errorf("the student is %q", s.Student)
				}
			}
			judge("submit", s, err)
		})
	}
}
