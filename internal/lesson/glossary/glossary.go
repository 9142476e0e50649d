// Package glossary reads the course's terms, and finds them in a text.
package glossary

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

const file = "chapters/glossary.yaml"

// Term is one idea.
type Term struct {
	// Names are its English names, the usual one first.
	Names []string `yaml:"names"`
	// Chinese is its one Chinese name, or "" if it stays in English. Not lists those that no text uses.
	Chinese string   `yaml:"chinese"`
	Not     []string `yaml:"not"`
	// Meaning is Markdown.
	Meaning map[i18n.Language]string `yaml:"meaning"`
}

// Title is the term's names. A reader of Chinese gets the English too, for code and manuals.
func (t Term) Title() string {
	english := strings.Join(t.Names, ", ")
	if t.Chinese == "" || i18n.Current() != i18n.Chinese {
		return english
	}
	return t.Chinese + "（" + english + "）"
}

func (t Term) spellings() []string {
	return slices.DeleteFunc(slices.Concat(t.Names, []string{t.Chinese}, t.Not), func(name string) bool { return name == "" })
}

func (t Term) occursIn(text string) bool {
	return t.Chinese != "" && strings.Contains(text, t.Chinese) || slices.ContainsFunc(t.Names, func(name string) bool {
		return regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(name) + `(s|es|ed)?\b`).MatchString(text)
	})
}

// Glossary is terms in the order in which the course meets them.
type Glossary []Term

// Load reads the built-in course's.
func Load(tree fs.FS) (g Glossary, err error) {
	data, err := fs.ReadFile(tree, file)
	if err == nil {
		err = textfile.DecodeYAML(file, data, &g)
	}
	return g, err
}

// Names lists every English name.
func (g Glossary) Names() (names []string) {
	for _, term := range g {
		names = append(names, term.Names...)
	}
	return names
}

// Find returns the term that has a name, in either language, any case, or the plural.
// No name finds them all.
func (g Glossary) Find(name string) (Glossary, error) {
	if name = strings.ToLower(strings.TrimSpace(name)); name == "" {
		return g, nil
	}
	fold := strings.NewReplacer("-", "", " ", "").Replace
	for _, wanted := range []string{name, strings.TrimSuffix(name, "s"), strings.TrimSuffix(name, "es")} {
		for _, term := range g {
			if slices.ContainsFunc(term.spellings(), func(s string) bool { return strings.EqualFold(fold(s), fold(wanted)) }) {
				return Glossary{term}, nil
			}
		}
	}
	if nearest := fault.Nearest(name, g.Names()); nearest != "" {
		return nil, fault.Unknown(i18n.T("term"), name, []string{nearest})
	}
	return nil, fault.Usage.Wrap(i18n.Errorf("the glossary has no term %q; with no term, glossary lists them all", name))
}

// Split separates the terms that a text uses from the rest.
func (g Glossary) Split(text string) (used, rest Glossary) {
	for _, term := range g {
		if term.occursIn(text) {
			used = append(used, term)
		} else {
			rest = append(rest, term)
		}
	}
	return used, rest
}
