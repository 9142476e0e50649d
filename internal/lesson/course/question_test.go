package course_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
)

// asking returns a lesson with one question, whose choices are ID=TEXT.
func asking(choices string) (*course.Lesson, course.Question) {
	question, texts := course.Question{ID: "q"}, map[string]course.Choice{}
	for choice := range strings.SplitSeq(choices, ",") {
		id, text, _ := strings.Cut(choice, "=")
		question.Choices, texts[id] = append(question.Choices, id), course.Choice{Text: text}
	}
	text := &course.Text{Sections: []course.Section{{Kind: course.SectionQuestion, ID: "q", Choices: texts}}}
	return &course.Lesson{Texts: course.Texts{i18n.English: text}, Questions: []course.Question{question}}, question
}

func TestChoose(t *testing.T) {
	const refused, counts = -1, "zero=0,one=1,two=2"
	for _, test := range []struct {
		choices, typed string
		want           int
	}{
		{counts, "1", refused}, {counts, "２", refused}, {counts, "0", 0}, {counts, "(B)", 1}, {counts, "One", 1},
		{"x=1,y=2", "2", 1},
		{"x=`2` Pods,y=None", "2", refused},
		{"x=One,y=Three,z=Ten", "3", refused},
		{"x=1.5 s,y=1024", "1", 0}, {"x=1.5 s,y=1024", "1024", 1},
		{"0=x,1=y", "1", refused},
		{"b=x,a=y", "a", refused},
	} {
		lesson, question := asking(test.choices)
		got, err := lesson.Choose(question, test.typed)
		if errors.Is(err, course.ErrAmbiguous) {
			got, err = refused, nil
		}
		if err != nil || got != test.want {
			t.Errorf("%q among %s: got %d and %v, want %d", test.typed, test.choices, got, err, test.want)
		}
	}
}

func TestAStoredIDIsNeverAmbiguous(t *testing.T) {
	lesson, question := asking("0=x,1=y")
	if got, err := lesson.Recorded(question, "1"); err != nil || got != 1 {
		t.Errorf("got %d and %v, want the choice whose id is 1", got, err)
	}
}
