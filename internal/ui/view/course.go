package view

import (
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/glossary"
	"github.com/cplab/cplab/internal/model/page"
)

// Lessons draws the lesson list, under a heading for each chapter. rows is the line of each entry.
func Lessons(entries []page.Entry, width int) (lines []string, rows []int) {
	var cells [][]string
	for _, entry := range entries {
		status := draw.Dim(i18n.T("new"))
		switch entry.Status {
		case "passed":
			status = draw.Good("✓ " + i18n.T("passed"))
		case "recorded":
			status = draw.Strong(i18n.T("recorded"))
		case "started":
			status = draw.Notable(i18n.T("started"))
		}
		length := i18n.T("%d min", entry.Minutes)
		if entry.Homework {
			length = i18n.T("homework, worth %g,", entry.Marks) + " " + length
		} else if entry.Extra {
			length += " " + i18n.T("extra")
		}
		cells = append(cells, []string{status, entry.ID, draw.Dim(length), strings.ReplaceAll(entry.Title, "`", "")})
	}
	for i, line := range draw.Table(width, cells...) {
		if chapter := entries[i].Chapter; i == 0 || chapter != entries[i-1].Chapter {
			lines = draw.Stack(lines, chapterHeading(chapter, entries, width))
		}
		lines, rows = append(lines, line), append(rows, len(lines))
	}
	return lines, rows
}

func chapterHeading(chapter string, entries []page.Entry, width int) []string {
	passed, total := map[bool]int{}, map[bool]int{} // by whether they are extra
	var answered, rightFirstTime int
	for _, entry := range entries {
		if entry.Chapter != chapter {
			continue
		}
		if total[entry.Extra]++; entry.Status == "passed" || entry.Status == "recorded" {
			passed[entry.Extra]++
		}
		answered, rightFirstTime = answered+entry.Answered, rightFirstTime+entry.RightFirstTime
	}
	progress := []string{i18n.T("%d of %d done", passed[false], total[false])}
	if total[true] > 0 {
		progress = []string{i18n.T("core %d of %d", passed[false], total[false]), i18n.T("extra %d of %d", passed[true], total[true])}
	}
	if answered > 0 {
		progress = append(progress, i18n.T("answers right first time %d of %d", rightFirstTime, answered))
	}
	return append(draw.StyledMarkdown(chapter, width, draw.Strong), draw.Wrap(strings.Join(progress, "   "), width, draw.Dim)...)
}

// Terms draws entries of the glossary.
func Terms(terms glossary.Glossary, width int) (lines []string) {
	for _, term := range terms {
		lines = append(lines, draw.Wrap(term.Title(), width, draw.Strong)...)
		lines = append(lines, draw.Indent("  ", draw.Markdown(term.Meaning[i18n.Current()], width-2))...)
	}
	return lines
}
