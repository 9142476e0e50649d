package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/glossary"
)

var glossaryOpenings = map[i18n.Language]string{
	i18n.English: "# Glossary\n\n[简体中文](glossary.zh-CN.md)\n\n" +
		"The course's terms, in the order in which it meets them. `cplab glossary TERM` prints one, and in a lesson `g` opens them.\n\n| Term | Means |\n",
	i18n.Chinese: "# 术语表\n\n[English](glossary.md)\n\n" +
		"课程里的术语，按出现的先后排列。`cplab glossary 术语` 可以单独查一个；上课时按 `g` 就能打开。\n\n| 术语 | 含义 |\n",
}

func describeGlossary(language i18n.Language) (string, error) {
	terms, err := glossary.Load(os.DirFS("../../.."))
	defer i18n.Use(i18n.Current())
	i18n.Use(language)
	var page strings.Builder
	page.WriteString(glossaryOpenings[language] + "|---|---|\n")
	cell := strings.NewReplacer("|", `\|`, "\n", " ").Replace
	for _, term := range terms {
		fmt.Fprintf(&page, "| %s | %s |\n", cell(term.Title()), cell(strings.TrimSpace(term.Meaning[language])))
	}
	return page.String(), err
}
