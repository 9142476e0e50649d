package glossary

import (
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
