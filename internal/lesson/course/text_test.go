package course_test

import (
	"reflect"
	"testing"

	"github.com/cplab/cplab/internal/lesson/course"
)

func TestChoices(t *testing.T) {
	for _, c := range []struct{ name, source, body, text, feedback string }{
		{"plain", "Ask.\n- a: One\n  more.\n  > Yes,\n  > so.", "Ask.", "One\nmore.", "Yes,\nso."},
		{"wrapped with no >", "- a: One\n  > Yes,\n  so.\nAnd so.", "", "One", "Yes,\nso.\nAnd so."},
		{"no space", "- a: One\n  >Yes.", "", "One", "Yes."},
		{"not indented", "- a: One\n> Yes.", "", "One", "Yes."},
		{"indented too far", "- a: One\n        > Yes.", "", "One", "Yes."},
		{"paragraphs", "- a: One\n  > Yes.\n  >\n  > So.\n\nAnd so.", "", "One", "Yes.\n\nSo.\n\nAnd so."},
		{"a list in code", "```\n- b: Two\n## x\n```\n- a: One\n  > Yes.", "```\n- b: Two\n## x\n```", "One", "Yes."},
		{"a > in code", "- a: One\n  ~~~\n  > cmd\n  ~~~\n  > Yes.", "", "One\n~~~\n> cmd\n~~~", "Yes."},
		{"comments", "`<!--` opens <!-- a\n\n## hint b\n-->one.\n- a: One<!-- right -->\n  > Yes. <!-- never closed", "`<!--` opens one.", "One", "Yes."},
	} {
		t.Run(c.name, func(t *testing.T) {
			text, err := course.ParseText("en.md", "# T\n## question q: Q?\n"+c.source+"\n## recap\nEnd.\n")
			if err != nil {
				t.Fatal(err)
			}
			got, want := text.Sections[0], map[string]course.Choice{"a": {Text: c.text, Feedback: c.feedback}}
			if got.Body != c.body || !reflect.DeepEqual(got.Choices, want) || text.Sections[1].Body != "End." {
				t.Errorf("got %#v\nwant body %q and %q", text.Sections, c.body, want)
			}
		})
	}
}

func TestSectionsKeepTheirLinesPastComments(t *testing.T) {
	text, err := course.ParseText("en.md", "# T\n<!-- a\nb -->\n## step s: S\n<details>\n## hint h\nText\n---\n")
	if err != nil {
		t.Fatal(err)
	}
	want := []course.Section{
		{Kind: "step", ID: "s", Headline: "S", Body: "<details>", Line: 4},
		{Kind: "hint", ID: "h", Body: "Text\n---", Line: 6},
	}
	if !reflect.DeepEqual(text.Sections, want) {
		t.Errorf("got %#v", text.Sections)
	}
}
