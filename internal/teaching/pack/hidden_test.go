package pack_test

import (
	"strings"
	"testing"
)

func withHiddenCheck(assignment, task string) files {
	return files{
		"pack.yaml":                 "{name: hw, share: [hint]}",
		"assignment.yaml":           assignment,
		"chapters/c/chapter.yaml":   "number: 1",
		"chapters/c/en.md":          "# C",
		"chapters/c/l/HIDDEN-1.txt": "HIDDEN",
		"exercises/c/l/a.txt":       "starter",
		"solutions/c/l/a.txt":       "mended",
		"chapters/c/l/en.md": "# L\n## step fix: " + task + "\n## see fix: Done\n## check open: No\n## check HIDDEN: HIDDEN\n" +
			"## hint both\nShared\n## hint HIDDEN\nHIDDEN\n## recap\nSo\n",
		"chapters/c/l/lesson.yaml": `id: c/l
files: [a.txt]
steps:
- id: fix
  exercise: true
  vary: {app: name, other: name}
  run:
  - each: [a, b]
    run:
    - {check: open, settled: '"${it}${app}${seed}" != ""', hint: both}
    - {check: HIDDEN, settled: '"HIDDEN${other}" != ""', hint: both}
  - each: [HIDDEN]
    run: [{check: HIDDEN, do: 'show ${it}-1.txt', hint: HIDDEN}]
`,
	}
}

func TestAHiddenCheckLeavesNoTraceInTheStudentsCopy(t *testing.T) {
	const assignment = "{seed: 777, lessons: [{id: c, checks: {open: 1, HIDDEN: 3}, hidden: [HIDDEN]}]} # HIDDEN"
	sealed, text, err := export(t, open(t, withHiddenCheck(assignment, "Mend it")))
	check(t, err)
	if strings.Contains(text, "HIDDEN") || strings.Contains(text, "777") || !strings.Contains(text, "Shared") {
		t.Errorf("the students' copy is:\n%s", text)
	}
	if l := lesson(t, sealed); len(l.Exercise().Actions()) != 2 || l.Terms.Shares["open"] != 1 || *l.Terms.Unseen != 3 {
		t.Errorf("students run %+v, on %+v", l.Exercise().Actions(), l.Terms)
	}
}

func TestExportRefusesAnAssignmentThatStudentsCouldNotDo(t *testing.T) {
	for assignment, want := range map[string]string{
		"{seed: 777, lessons: [c]}": "its text shows the seed",
		"lessons: [xds]":            "names none of this pack's lessons",
	} {
		if _, _, err := export(t, open(t, withHiddenCheck(assignment, "Mend ${seed}"))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", assignment, err, want)
		}
	}
}
