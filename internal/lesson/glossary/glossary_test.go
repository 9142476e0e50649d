package glossary

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/i18n"
)

var tree = os.DirFS("../../..")

func load(t *testing.T) Glossary {
	t.Helper()
	g, err := Load(tree)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestEachNameFindsItsOwnTerm(t *testing.T) {
	g := load(t)
	for _, term := range g {
		for _, language := range i18n.Languages {
			if term.Meaning[language] == "" {
				t.Errorf("%s has no meaning in %s", term.Names, language)
			}
		}
		for _, name := range term.spellings() {
			if found, err := g.Find(name); err != nil || !slices.Equal(found[0].Names, term.Names) {
				t.Errorf("%s finds %v, %v", name, found, err)
			}
		}
	}
	for typed, want := range map[string]string{"FINALIZERS": "finalizer", "dry-run": "dry run", "watches": "watch", "cds": "Cluster"} {
		if found, err := g.Find(typed); err != nil || found[0].Names[0] != want {
			t.Errorf("%s finds %v, %v", typed, found, err)
		}
	}
	if _, err := g.Find("finalzer"); err == nil || !strings.Contains(err.Error(), "did you mean finalizer") {
		t.Errorf("a misspelt term gives %v", err)
	}
}

func TestSplitFindsWholeWords(t *testing.T) {
	used, _ := load(t).Split("It NACKed two snapshots, and cancelled. 墓碑")
	if got := used.Names(); !slices.Equal(got, []string{"snapshot", "NACK", "tombstone", "DeletedFinalStateUnknown"}) {
		t.Errorf("got %v", got)
	}
}

func TestOneChineseWordForEachIdea(t *testing.T) {
	g := load(t)
	for _, pattern := range []string{"chapters/*/zh-CN.md", "chapters/*/*/zh-CN.md", "internal/base/i18n/zh-CN/*.yaml"} {
		names, _ := fs.Glob(tree, pattern)
		if len(names) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
		for _, name := range names {
			text, err := fs.ReadFile(tree, name)
			if err != nil {
				t.Fatal(err)
			}
			for _, term := range g {
				for _, word := range term.Not {
					if strings.Contains(string(text), word) {
						t.Errorf("%s has %s; the glossary's word is %s", name, word, strings.TrimSpace(term.Chinese+" "+term.Names[0]))
					}
				}
			}
		}
	}
}
