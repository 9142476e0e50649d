package workspace_test

import (
	"os"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

func quiz() *course.Lesson {
	lesson := lessonNamed("c/l")
	lesson.Texts, lesson.Answers = course.Texts{i18n.English: {}}, map[string]string{"who": "new"}
	lesson.Questions = []course.Question{{ID: "who", Choices: []string{"old", "new"}}}
	return lesson
}

func afterChange(t *testing.T, before string, change func(*workspace.Workspace) error) string {
	t.Helper()
	w := create(t, quiz())
	check(t, os.WriteFile(w.Path(workspace.AnswersFile), []byte(before), 0o644))
	check(t, change(w))
	after, err := os.ReadFile(w.Path(workspace.AnswersFile))
	check(t, err)
	return string(after)
}

func TestAnswerKeepsTheRestOfTheFile(t *testing.T) {
	for before, want := range map[string]string{
		"":       "c/l:\n    who: new\n",
		"{}\n":   "c/l:\n    who: new\n",
		"# 我的答案": "# 我的答案\nc/l:\n    who: new\n",
		"# top\n\nz/z:\n  q: 'a'\n\nc/l:  # hard\n  # why\n  who:   old  # unsure\n": "# top\n\nz/z:\n  q: 'a'\n\nc/l:  # hard\n  # why\n  who:   new  # unsure\n",
		"c/l:\r\n  q: a # sure\r\n\r\n# end\r\n":                                     "c/l:\r\n  q: a # sure\r\n  who: new\r\n\r\n# end\r\n",
		"C/L:\n  Who: \"old\"\n":                                                     "C/L:\n  Who: new\n",
		"c/l:\n  who:  # later\n":                                                    "c/l:\n  who: new  # later\n",
		"c/l: # later\nz/z: {q: a}\n":                                                "c/l: # later\n    who: new\nz/z: {q: a}\n",
		"c/l: {问: 一, who: old} # x\n":                                                "c/l: {问: 一, who: new} # x\n",
		"c/l: {q: a}\n":                                                              "c/l: {who: new, q: a}\n",
		"c/l: &x # same\n  who: old\nz/z: *x\n":                                      "# same\nc/l:\n    who: new\nz/z:\n    who: old\n",
	} {
		if got := afterChange(t, before, func(w *workspace.Workspace) error { return w.Answer("c/l", "who", "new") }); got != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}

func TestResetKeepsComments(t *testing.T) {
	got := afterChange(t, "# top\nc/l:\n  who: old # unsure\n\nz/z:\n  q: a\n", func(w *workspace.Workspace) error {
		_, err := w.Reset(quiz())
		return err
	})
	if want := "# top\n# unsure\n\nz/z:\n  q: a\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnswersAreReadAsMeantOrNamed(t *testing.T) {
	for _, test := range []struct {
		text  string
		right bool
		stray string
	}{
		{"C/L:\n  Who: NEW\nc/other:\n  q: a", true, ""},
		{"ｃ/ｌ/:\n  ｗｈｏ: b", true, ""},
		{"c/l:\n  who:", false, ""},
		{"c/l:\n  woh: new", false, `a:2: this is not marked: unknown question "woh"; did you mean who?`},
		{"c/l:\n  第一道题: new", false, `a:2: this is not marked: unknown question "第一道题"; choose from: who`},
		{"\nc/ll:\n  who: new", false, `a:2: this is not marked: unknown lesson "c/ll"; did you mean c/l?`},
		{"c/l:\n  who: nwe", false, `a:2: this is not marked: unknown choice "nwe"`},
		{"c/l:\n  Who: old\n  who: new", true, "a:2: this is not marked: another line answers who"},
		{"c/l:\n  who: new\nC/L:\n  who: old", true, "a:4: this is not marked: another line answers who"},
	} {
		sheet, err := workspace.ParseAnswerSheet("a", []byte(test.text))
		check(t, err)
		right := quiz().AnsweredBy(sheet.Answers()["c/l"])
		strays := strings.Join(sheet.Strays([]*course.Lesson{quiz()}, []string{"c/l", "c/other"}), "\n")
		if right != test.right || !strings.HasPrefix(strays, test.stray) || (strays == "") != (test.stray == "") {
			t.Errorf("%q: right is %t, with %q; want %t, with %q", test.text, right, strays, test.right, test.stray)
		}
	}
}
