package main_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/teaching/pack"
)

// The exercise is worth 7.5, in shares of 2.5 for each check, and its question 2.5. The quiz is worth 2.
const homework = `name: Homework 1
seed: 4242 # SECRET
lessons:
- id: hw1/yaml-lesson
  weight: 10
  checks: {consistent: 1, timeout: 1, SECRET-policy: 1}
  hidden: [SECRET-policy]
- {id: hw1/quiz, weight: 2}
`

// semester is a class whose instructor and students use only the command line.
type semester struct{ *class }

func (t semester) run(line string, want ...string) string {
	t.Helper()
	output, err := t.command(strings.Fields(line)...).CombinedOutput()
	if err != nil {
		t.Fatalf("cplab %s: %v\n%s", line, err, output)
	}
	t.holds("cplab "+line, string(output), want...)
	return string(output)
}

// holds checks that text has each of want, and none of those that start with "!".
func (t semester) holds(what, text string, want ...string) {
	t.Helper()
	for _, words := range want {
		if unwanted, never := strings.CutPrefix(words, "!"); strings.Contains(strings.Join(strings.Fields(text), " "), unwanted) == never {
			t.Errorf("%s: want %q in:\n%s", what, words, text)
		}
	}
}

func (t semester) read(name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(t.dir, name))
	t.check(err)
	return string(content)
}

func (t semester) write(name, content string) {
	t.Helper()
	t.check(archive.Save(filepath.Join(t.dir, name), []byte(content)))
}

func (t semester) replace(name, old, with string) {
	t.Helper()
	t.holds(name, t.read(name), old)
	t.write(name, strings.Replace(t.read(name), old, with, 1))
}

func (t semester) zip(name string, files map[string]string) {
	t.Helper()
	content := map[string][]byte{}
	for name, text := range files {
		content[name] = []byte(text)
	}
	data, err := archive.Zip(content)
	t.check(err)
	t.write(name, string(data))
}

// snapshot is an answer to the exercise, which has the endpoints under one name.
func snapshot(endpoints, fields string) string {
	return fmt.Sprintf(`resources:
- {"@type": type.googleapis.com/envoy.config.cluster.v3.Cluster, name: stock, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}, %s}
- {"@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment, cluster_name: %s}
`, fields, endpoints)
}

func (t semester) setHomework() {
	t.run("pack new hw1")
	t.run("pack new hw1 hw1/quiz --kind questions")
	t.run("pack new hw1 hw1/next-week --kind questions")
	t.replace("hw1/chapters/hw1/yaml-lesson/lesson.yaml", "hint: names}", `hint: names}
  - show snapshot.yaml
  - {check: timeout, settled: 'command.output.contains("connect_timeout")'}
  - {check: SECRET-policy, settled: 'command.output.contains("MAGLEV")'}`)
	t.replace("hw1/chapters/hw1/yaml-lesson/en.md", "## hint names", "## check timeout: no timeout\n## check SECRET-policy: a SECRET is amiss\n## hint names")
	t.write("hw1/solutions/hw1/yaml-lesson/snapshot.yaml", snapshot("stock", "connect_timeout: 1s, lb_policy: MAGLEV"))
	t.write("hw1/solutions/hw1/yaml-lesson/testdata/service-name/snapshot.yaml", snapshot("stock", "lb_policy: MAGLEV, connect_timeout: 9s"))
	t.write("hw1/assignment.yaml", homework)
	t.run("pack export hw1 hw1.zip", "!any edit")

	sealed, err := pack.Open(filepath.Join(t.dir, "hw1.zip"))
	t.check(err)
	files, err := sealed.Files()
	t.check(err)
	t.holds("the students' copy", fmt.Sprintf("%s", files), "Homework 1", "!SECRET", "!4242", "!MAGLEV", "!next-week")
}

// handIn does the homework as one student, and returns the zip.
func (t semester) handIn(student, exercise, answers string, told ...string) string {
	t.run("--pack hw1.zip init " + student)
	if exercise != "" {
		t.write(student+"/exercises/hw1/yaml-lesson/snapshot.yaml", exercise)
	}
	t.write(student+"/answers.yaml", answers)
	_ = t.command("-C", student, "check", "hw1").Run() // most of them fail it
	t.run("-C "+student+" submit --student "+student, told...)
	return t.read(student + ".zip")
}

func TestATermFromPackToGradebook(test *testing.T) {
	test.Parallel()
	t := semester{newClass(test)}
	t.setHomework()
	const right, wrong = "hw1/yaml-lesson: {served: stored}\nhw1/quiz: {avoid: content}\n", "hw1/yaml-lesson: {served: refused}\n"
	class := []struct {
		name, upload string
		mark         string // out of 12; Moodle's is out of 24
		doubled      string
	}{
		{"李明", t.handIn("s1", snapshot("stock", "connect_timeout: 2s, lb_policy: MAGLEV"), right, "judged only when it is marked", "!not finished"), "12", "24"},
		{"Hidden", t.handIn("s2", snapshot("stock", "connect_timeout: 2s"), right), "9.5", "19"},
		// The first check fails, and the two after it still count.
		{"Later", t.handIn("s3", snapshot("other", "connect_timeout: 2s, lb_policy: MAGLEV"), wrong, "has not passed", "question avoid has no answer"), "5", "10"},
		// The check that has no share fails.
		{"Renamed", t.handIn("s4", strings.ReplaceAll(snapshot("stock", "connect_timeout: 2s"), "stock", "x"), right), "4.5", "9"},
		{"Untouched", t.handIn("s5", "", "", "snapshot.yaml is untouched", "not finished: 2"), "0", "0"},
		{"Damaged", "PK", "", ""},
		{"Absent", "", "", ""},
	}
	t.run("-C s2 list", "recorded hw1/yaml-lesson homework, worth 10", "recorded hw1/quiz homework, worth 2", "!passed")

	moodle, canvas := map[string]string{}, map[string]string{}
	worksheet := "\ufeffIdentifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade)\n"
	gradebook := "\ufeffStudent,ID,SIS User ID,Section,Homework 1 (51),Exam (52)\nPoints Possible,,,,12.00,50.00\n"
	wantWorksheet, wantGradebook := worksheet, gradebook
	for i, student := range class {
		if student.upload != "" {
			moodle[fmt.Sprintf("%s_%d_assignsubmission_file/hw1.zip", student.name, 70+i)] = student.upload
			canvas[fmt.Sprintf("%s_LATE_%d_%d_hw1.zip", strings.ToLower(student.name), 10+i, 900+i)] = student.upload
		}
		const moodleRow, canvasRow = "Participant %d,%s,,%s,24.00,Yes,-,-\n", "%s,%d,s%d,A,%s,41.00\n"
		worksheet += fmt.Sprintf(moodleRow, 70+i, student.name, "")
		wantWorksheet += fmt.Sprintf(moodleRow, 70+i, student.name, student.doubled)
		gradebook += fmt.Sprintf(canvasRow, student.name, 10+i, i+1, "")
		wantGradebook += fmt.Sprintf(canvasRow, student.name, 10+i, i+1, student.mark)
	}
	for name, upload := range moodle {
		t.write("unpacked/"+name, upload)
	}
	t.zip("canvas.zip", canvas)
	t.write("moodle.csv", worksheet)
	t.write("canvas.csv", gradebook)

	t.run("grade unpacked --pack hw1 --roster moodle.csv --feedback early", "Not handed in (1): Absent", "Damaged Participant 75: unreadable", "--release")
	t.run("grade canvas.zip --pack hw1 --roster canvas.csv --feedback released --release", "Not handed in (1): Absent s7", "Marks in it: 5.")
	for name, want := range map[string]string{"moodle-marked.csv": wantWorksheet, "canvas-marked.csv": wantGradebook, "moodle.csv": worksheet} {
		if got := t.read(name); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", name, got, want)
		}
	}
	t.holds("early feedback", t.read("early/Hidden_71_assignsubmission_file_feedback.txt"), "✓ timeout", "not released yet", "!SECRET", "!MAGLEV", "!9.5", "!7.5")
	t.holds("released feedback", t.read("released/hidden_11.txt"), "Score: 9.5 of 12", "✗ SECRET-policy a SECRET is amiss")
	t.holds("released feedback", t.read("released/later_12.txt"), "Score: 5 of 12", "✗ consistent", "✓ timeout", "It never calls")

	type result struct {
		Score              float64
		Output, Visibility string
	}
	var results struct{ Tests []result }
	t.check(json.Unmarshal([]byte(t.run("grade s2.zip --pack hw1 --format gradescope", `"score": 9.5`)), &results))
	if results.Tests[0].Score != 5 || slices.ContainsFunc(results.Tests, func(r result) bool {
		return r.Visibility == "visible" && (r.Score > 0 || strings.Contains(r.Output, "SECRET"))
	}) {
		t.Errorf("on Gradescope: %+v", results.Tests)
	}

	t.zip("reports.zip", map[string]string{"a_1_2_report.pdf": "", "b_3_4_report.pdf": ""})
	nothing := t.command("grade", "reports.zip", "--pack", "hw1")
	if output, _ := nothing.CombinedOutput(); nothing.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "none of the 2 submissions") {
		t.Errorf("a batch with nothing readable exits %d:\n%s", nothing.ProcessState.ExitCode(), output)
	}
}
