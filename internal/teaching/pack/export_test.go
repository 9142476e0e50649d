package pack_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/teaching/pack"
)

type files map[string]string

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, authored files) *pack.Pack {
	t.Helper()
	dir := t.TempDir()
	for name, content := range authored {
		check(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	p, err := pack.Open(dir)
	check(t, err)
	return p
}

// export returns the students' copy, and all the text in it.
func export(t *testing.T, p *pack.Pack) (*pack.Pack, string, error) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.zip")
	if err := p.Export(out, func() error { return nil }); err != nil {
		return nil, "", err
	}
	sealed, err := pack.Open(out)
	check(t, err)
	content, err := sealed.Files()
	check(t, err)
	return sealed, fmt.Sprintf("%s", content), nil
}

// author writes packs in which each word for students is OPEN and a number, and each other is HIDDEN.
type author struct {
	*rand.Rand
	words int
}

// some picks one of the ways to write a thing, and fills in its words.
func (a *author) some(ways ...string) string {
	return regexp.MustCompile(`OPEN\b`).ReplaceAllStringFunc(ways[a.IntN(len(ways))], func(string) string {
		a.words++
		return fmt.Sprintf("OPEN%dx", a.words)
	})
}

func (a *author) prose() string {
	return a.some("OPEN\n", "OPEN <!-- HIDDEN --> OPEN\n", "<!--\nHIDDEN\n\n```\n## hint old\nHIDDEN -->\nOPEN\n", "> OPEN\n\n",
		"~~~\n## OPEN\n- x: OPEN\n~~~\n", "OPEN\n<details>\n", "OPEN\n---\n", "OPEN\n<!-- HIDDEN\n", "OPEN\n\n    <!-- HIDDEN -->\n")
}

func (a *author) choices() (list string) {
	for _, id := range []string{"yes", "no"} {
		list += "- " + id + ": " + a.some("OPEN\n", "OPEN\n  OPEN\n", "OPEN\nOPEN\n", "OPEN\n\n", "OPEN <!-- HIDDEN -->\n") +
			a.some("  > ", "  >", "> ", "\t> ", "        > ", "  >> ", "  > - ", "  > ## ") + "HIDDEN\n"
		for range a.IntN(4) {
			list += a.some("  > HIDDEN\n", "  HIDDEN\n", "HIDDEN\n", "  >\n", "\n", "  - HIDDEN: HIDDEN\n", "  > ```\n  > HIDDEN\n  > ```\n", "* HIDDEN\n")
		}
	}
	return list
}

func (a *author) text() string {
	// A comment that is left open would end at the next one's end.
	step := strings.Replace(a.prose(), "<!-- HIDDEN\n", "<!-- HIDDEN -->\n", 1)
	return a.some("# OPEN\n## step fix: OPEN\nRead `:show extra.yaml`.\n\n") + step +
		a.some("## hint HIDDEN\n", "  ## hint HIDDEN\n") + "HIDDEN, as in worked.yaml\n" +
		a.some("## see fix: OPEN\n## check named: OPEN\n## question q: OPEN\n") + a.choices() + "## recap\nHIDDEN\n"
}

func (a *author) pack() files {
	const solution = "resources: [{name: HIDDEN}]\n"
	authored := files{
		"pack.yaml":                "format: 1\nname: hw\n" + a.some("", "# HIDDEN\n"),
		"chapters/hw/chapter.yaml": a.some("number: 100\n", "number: &HIDDEN 100 # HIDDEN\n"),
		"chapters/hw/en.md":        a.some("# OPEN\n") + a.prose(),
		"chapters/hw/one/lesson.yaml": "id: hw/one\nnumber: 1\nparts: [xds]\nfiles: [mine.yaml]\n" + a.some("", "# HIDDEN\n", "minutes: &HIDDEN 5\n") +
			"questions: [{id: q, choices: [yes, no]}]\nsteps:\n- id: fix\n  exercise: true\n  run:\n  - xds publish edge mine.yaml base.yaml --version v${seed}\n" +
			a.some("  - {check: named, hint: HIDDEN, settled: 'OPEN != \"key.yaml\"'}", "  - check: named\n    settled: OPEN # HIDDEN") + "\n",
		"chapters/hw/one/en.md":         a.text(),
		"chapters/hw/one/zh-CN.md":      a.text(),
		"chapters/hw/base.yaml":         a.some("OPEN: ${seed}\n"),
		"chapters/hw/one/extra.yaml":    a.some("OPEN\n"),
		"exercises/hw/one/mine.yaml":    a.some("resources: [] # OPEN\n"),
		"solutions/hw/one/mine.yaml":    solution,
		"solutions/hw/one/answers.yaml": "q: 'yes' # HIDDEN\n",
	}
	for range 3 {
		stray := a.some("chapters/hw/", "chapters/hw/one/", "solutions/hw/one/testdata/", "") +
			a.some("mine.yaml", "worked.yaml", "key.yaml", "en.md.bak", "base.yaml.orig", "extra", ".notes")
		authored[stray] = "a draft of " + solution
	}
	return authored
}

func TestNoExportHoldsAnyPartOfASolutionOrAFeedback(t *testing.T) {
	for seed := range uint64(150) {
		authored := (&author{Rand: rand.New(rand.NewPCG(seed, 0))}).pack()
		original := open(t, authored)
		sealed, text, err := export(t, original)
		if err != nil || strings.Contains(text, "HIDDEN") {
			t.Fatalf("seed %d: %v\nthe pack:\n%s\nthe export:\n%s", seed, err, authored, text)
		}
		for _, word := range regexp.MustCompile(`OPEN\d+x`).FindAllString(fmt.Sprint(authored), -1) {
			if !strings.Contains(text, word) {
				t.Fatalf("seed %d: the export lacks %s\nthe pack:\n%s\nthe export:\n%s", seed, word, authored, text)
			}
		}
		want, got := lesson(t, original), lesson(t, sealed)
		if got.Version() != want.Version() || !reflect.DeepEqual(got.Steps[0].Commands(), want.Steps[0].Commands()) ||
			string(got.Fixtures["base.yaml"]) != string(want.Fixtures["base.yaml"]) {
			t.Fatalf("seed %d: students get another lesson:\n%s", seed, text)
		}
	}
}

func lesson(t *testing.T, p *pack.Pack) *course.Lesson {
	t.Helper()
	c, err := p.Course(2027)
	check(t, err)
	return c.Lessons()[0]
}

func TestExportRefusesAFileThatGivesAnswersAway(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"exercises/hw/one/mine.yaml.orig", "half an answer", "does not use"},
		{"chapters/hw/one/extra.yaml", "# a copy\nresources:   [{name: HIDDEN}]\nmore: 1\n", "holds all of solutions/hw/one/mine.yaml"},
		{"chapters/hw/base.yaml", "q: 'yes' # HIDDEN\n", "holds all of solutions/hw/one/answers.yaml"},
		{"exercises/hw/one/README.md", "# Title\n## recap\nHIDDEN\n", "lesson text"},
	} {
		authored := (&author{Rand: rand.New(rand.NewPCG(1, 0))}).pack()
		authored[c.name] = c.content
		if _, _, err := export(t, open(t, authored)); err == nil || !strings.Contains(err.Error(), c.name) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want a refusal with %q", c.name, err, c.want)
		}
	}
}

func TestSharedHintsAreExportedWithWhatTheyName(t *testing.T) {
	authored := (&author{Rand: rand.New(rand.NewPCG(1, 0))}).pack()
	authored["pack.yaml"], authored["chapters/hw/one/worked.yaml"] = "name: hw\nshare: [hint]\n", "an example"
	sealed, _, err := export(t, open(t, authored))
	check(t, err)
	got := lesson(t, sealed)
	if text := got.Texts.Local(); len(text.Hints()) != 1 || text.Section(course.SectionRecap, "").Line != 0 || got.Fixtures["worked.yaml"] == nil {
		t.Errorf("want the hint and its fixture, and no recap; got %+v and %v", text, got.Fixtures.Names())
	}
}

func TestAFailedCheckLeavesAnEarlierExport(t *testing.T) {
	out, failure := filepath.Join(t.TempDir(), "out.zip"), errors.New("it fails")
	check(t, archive.Save(out, []byte("earlier")))
	err := open(t, (&author{Rand: rand.New(rand.NewPCG(1, 0))}).pack()).Export(out, func() error { return failure })
	if content, _ := os.ReadFile(out); !errors.Is(err, failure) || string(content) != "earlier" {
		t.Errorf("got %v, and the file holds %q", err, content)
	}
}
