package textfile_test

import (
	"reflect"
	"strings"
	"testing"
	"unicode"

	xunicode "golang.org/x/text/encoding/unicode"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

type sample struct {
	Name  string            `yaml:"name"`
	Count int               `yaml:"count"`
	Items []string          `yaml:"items"`
	Keys  map[string]string `yaml:"keys"`
}

func utf16(order xunicode.Endianness, mark xunicode.BOMPolicy, text string) string {
	encoded, _ := xunicode.UTF16(order, mark).NewEncoder().String(text)
	return encoded
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	t.Cleanup(func() { i18n.Use(i18n.English) })
	for _, test := range []struct{ text, line, cause string }{
		{"name: a\ncount: 1\nname: b", "3", `"name" is repeated from line 1`},
		{"keys:\n  a: 1\n  'a': 2", "3", `"a" is repeated from line 2`},
		{`{"name": "a",` + "\n" + `"name": "b"}`, "2", "repeated"},
		{"name: a\ncuont: 1", "2", "did you mean count?"},
		{"name: a\n---\ncount: 1", "2", "a second document"},
		{"name: a\ncount: many", "2", `expected a number, not "many"`},
		{"name: a\nitems: {a: b}", "2", "expected a list, not a mapping"},
		{"name: a\n<<<<<<< HEAD\ncount: 1\n=======\ncount: 2\n>>>>>>> main\n", "2", "merge conflict"},
		{"items: [a,\n<<<<<<< HEAD\n b,\n=======\n c,\n>>>>>>> main\n]", "2", "merge conflict"},
		{"name: a\ncount: 2\n>>>>>>> main\n", "3", "merge conflict"},
		{"```yaml\nname: a\n```\n", "1", "Markdown fence"},
		{"Here it is:\n\n```yaml\nname: a\n```\n", "3", "Markdown fence"},
		{"  ```yaml\n  name: a\n  ```\n", "1", "Markdown fence"},
		{"keys:\n\ta: 1\n", "2", "a tab"},
		{"keys:\n  a: 1\n\tb: 2\n", "3", "a tab"},
		{"keys:\n\u00a0\u00a0a: 1\n", "2", "no-break space"},
		{"keys:\n  a:\u00a01\n", "2", "no-break space"},
		{"name:\u00a0a\ncount: 1\n", "1", "no-break space"},
		{"items:\n-\u00a0a\n", "2", "no-break space"},
		{"keys:\n\u3000键: 1\n", "2", "full-width space"},
		{"keys:\n  \u200ba: 1\n", "2", "U+200B"},
		{"name：作业\n\n# why\ncount: 1\n", "1", "full-width colon"},
		{"name: 作业：一\ncount：1\nitems: []\n", "2", "full-width colon"},
		{"keys:\n  a：1\n", "2", "full-width colon"},
		{"keys:\n  a：你好\n", "2", "full-width colon"},
		{"keys: {a：1, b: 2}", "1", "full-width colon"},
		{"items:\n- a：1\n", "2", "full-width colon"},
		{"name: a\nkeys: {a: \xd7\xf7\xd2\xb5}", "2", "not UTF-8; in your editor"},
		{"name: a\n# caf\xe9", "2", "not UTF-8"},
		{utf16(xunicode.LittleEndian, xunicode.IgnoreBOM, "name: a"), "1", "not UTF-8"},
		// What is at home in a value is not blamed for another mistake.
		{"name: |\n  ```\n  \ta：b\nkeys:\n    a: 注意：\n  b: 2\n", "6", "not valid YAML"},
		{"name: 作业：一: 二\n", "1", "not valid YAML"},
	} {
		for _, language := range i18n.Languages {
			i18n.Use(language)
			err := textfile.DecodeYAML("f.yaml", []byte(test.text), &sample{})
			if err == nil || !strings.HasPrefix(err.Error(), "f.yaml:"+test.line+": ") || fault.KindOf(err) != fault.Usage {
				t.Errorf("%q: got %v, want line %s", test.text, err, test.line)
			} else if language == i18n.English && !strings.Contains(err.Error(), test.cause) {
				t.Errorf("%q: got %v, want %q", test.text, err, test.cause)
			} else if language == i18n.Chinese && !strings.ContainsFunc(err.Error(), func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
				t.Errorf("%q: %v is not in Chinese", test.text, err)
			}
		}
	}
}

func TestValidFilesAreReadAsWritten(t *testing.T) {
	for text, want := range map[string]sample{
		"":                                          {},
		"---\nname: a\n...\n---\n# end\n":           {Name: "a"},
		"\ufeffname: a\r\ncount: 1\r\n":             {Name: "a", Count: 1},
		"count: '1'\nname: '2'":                     {Name: "2", Count: 1},
		"name: a\rcount: 1\r":                       {Name: "a", Count: 1},
		"count: 1\u00a0\nname: a\u3000":             {Name: "a", Count: 1},
		"name: a：b # 注意：\t```\u00a0":                {Name: "a：b"},
		"name:\n  Envoy：一个代理":                       {Name: "Envoy：一个代理"},
		"name: 10\u00a0km\tfar":                     {Name: "10\u00a0km\tfar"},
		"name:\t'\u00a0a：'":                         {Name: "\u00a0a："},
		"name: a <<<<<<< b":                         {Name: "a <<<<<<< b"},
		"items:\n- 注意：一\n- echo a：b":                {Items: []string{"注意：一", "echo a：b"}},
		"keys: {标题：一: “a”, it’s: b}":                {Keys: map[string]string{"标题：一": "“a”", "it’s": "b"}},
		"keys: {<<: {a: b}, a: c}":                  {Keys: map[string]string{"a": "c"}},
		"name: |\n  ```\n  \ta：b\n  <<<<<<< HEAD\n": {Name: "```\n\ta：b\n<<<<<<< HEAD\n"},
		utf16(xunicode.LittleEndian, xunicode.UseBOM, "name: 作业"): {Name: "作业"},
		utf16(xunicode.BigEndian, xunicode.UseBOM, "name: 作业"):    {Name: "作业"},
	} {
		var got sample
		if err := textfile.DecodeYAML("f.yaml", []byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v and %v, want %+v", text, got, err, want)
		}
	}
}
