package submission_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/teaching/submission"
)

func TestADownloadIsReadAsItComes(t *testing.T) {
	type files = map[string][]byte
	zipped := func(f files) []byte {
		data, err := archive.Zip(f)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	work := func(student string) []byte { return zipped(files{"submission.yaml": []byte("student: " + student)}) }
	for name, test := range map[string]struct {
		download files
		want     string // for each upload: the site's id, and the student's or ! if it is unreadable
	}{
		"Moodle": {files{
			"A a_1_assignsubmission_file/hw.zip": work("a"), "A a_1_assignsubmission_file/shot.png": nil, "A a_1_assignsubmission_onlinetext/onlinetext.html": nil,
			"B_2_assignsubmission_file_/submission.yaml":                      []byte("student: b"),
			"C_3_assignsubmission_file/report.pdf":                            nil,
			"D_4_assignsubmission_file/A a_1_assignsubmission_file_/mine.zip": zipped(files{"again.zip": work("d")}),
		}, "1:a 2:b 3:! 4:d"},
		"Moodle, flat":                  {files{"A_1_assignsubmission_file_a.ZIP": work("a"), "B_2_assignsubmission_file_b.rar": nil}, "1:a 2:!"},
		"Moodle, of one":                {files{"A_1_assignsubmission_file/a.zip": work("a")}, "1:a"},
		"Canvas":                        {files{"a_1_90_hw.zip": work("a"), "a_1_91_pack.zip": zipped(files{"pack.yaml": nil}), "b_LATE_2_92_x_1_2_y.zip": work("b"), "c_3_text.html": nil}, "1:a 2:b 3:!"},
		"Canvas, twice":                 {files{"a_1_90_hw.zip": work("a"), "a_1_91_hw-1.zip": work("a")}, "1:a 1:a"},
		"folders of zips":               {files{"a/hw.zip": work("a"), "b/hw.zip": work("b"), "c/notes.txt": nil, ".DS_Store": nil}, ":a :b :!"},
		"zips and one that is unpacked": {files{"a.zip": work("a"), "b.zip": work("b"), "c/submission.yaml": []byte("student: c")}, ":a :b :c"},
	} {
		dir := t.TempDir()
		onDisk := files{"download.zip": zipped(test.download)}
		for name, content := range test.download {
			onDisk["wrapper/unpacked/"+name] = content
		}
		for name, content := range onDisk {
			if err := archive.Save(filepath.Join(dir, name), content); err != nil {
				t.Fatal(err)
			}
		}
		for _, pattern := range []string{"download.zip", "wrapper", "wrapper/unpacked", "wrapper/unpacked/[^.]*"} {
			paths, _ := filepath.Glob(filepath.Join(dir, pattern))
			var got []string
			for _, upload := range submission.Find(paths) {
				id, student := "", "!"
				if upload.Uploader != nil {
					id = upload.Uploader.ID
				}
				if s, err := upload.Open(nil); err == nil {
					student = s.Student
				}
				got = append(got, id+":"+student)
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("%s, as %s: got %q, want %s", name, pattern, got, test.want)
			}
		}
	}
}
