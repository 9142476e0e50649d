package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/verdict"
)

func (s *Sheet) isCanvas() bool {
	hasMaximums := slices.ContainsFunc(s.rows, func(row []string) bool { return slices.ContainsFunc(row, isPointsPossible) })
	return hasMaximums || s.column("ID") >= 0 && s.column("Section") >= 0 && slices.ContainsFunc(s.header, canvasAssignment.MatchString)
}

func isPointsPossible(cell string) bool { return sameText(cell, "Points Possible") }

func rearranged() error {
	return i18n.Errorf("its columns are not where the site puts them; export the sheet again")
}

// setOutOf refuses a maximum that cannot be read, since the marks could not be scaled to it.
func (s *Sheet) setOutOf(cell string) error {
	if _, ok := number(cell); !ok || s.outOf != "" && !sameText(s.outOf, cell) {
		return i18n.Errorf("%q is not the maximum for the column %q; export the sheet again", cell, s.header[s.marks])
	}
	s.outOf = cell
	return nil
}

// canvasAssignment matches the title of an assignment's column, which ends in its id.
var canvasAssignment = regexp.MustCompile(`^(.*)\(\d+\)\s*$`)

// readCanvas never adds a column, which Canvas would take for a new assignment.
func (s *Sheet) readCanvas(want Column) error {
	s.site, s.siteID = verdict.Canvas, s.column("ID")
	if (s.siteID != 1 || s.column("Student") != 0) && (s.siteID != 2 || s.column("LastName") != 0) {
		return rearranged()
	}
	s.names = append([]int{0, 1}[:s.siteID], max(s.column("SIS User ID"), s.siteID))
	var all, named []int
	var titles []string
	for i, header := range s.header {
		if match := canvasAssignment.FindStringSubmatch(header); match != nil {
			all, titles = append(all, i), append(titles, strconv.Quote(header))
			if title := cmp.Or(want.Title, want.Assignment); sameText(match[1], title) || sameText(header, title) {
				named = append(named, i)
			}
		}
	}
	if len(all) == 1 && want.Title == "" {
		named = all
	}
	switch {
	case len(all) == 0:
		return i18n.Errorf("it has no column for an assignment; publish the assignment in Canvas, and export the gradebook again")
	case len(named) != 1:
		return i18n.Errorf("say which column takes the marks, with --column and one of: %s", strings.Join(titles, ", "))
	}
	s.marks = named[0]
	for _, row := range s.rows {
		if strings.Contains(row[0], "Points Possible") || isPointsPossible(row[0]) {
			if err := s.setOutOf(row[s.marks]); err != nil {
				return err
			}
		} else if filled(row[s.siteID:s.siteID+1]) > 0 && row[0] != "Student, Test" {
			s.students = append(s.students, row)
		}
	}
	return nil
}

// participant matches Moodle's identifier in any language, such as "Participant 12".
var participant = regexp.MustCompile(`^(\D*\pL\D*)(\d+)\s*$`)

// isMoodle goes by the sheet's shape where it must, since Moodle translates the header.
func (s *Sheet) isMoodle() bool {
	if s.column("Grade can be changed") >= 0 {
		return true
	}
	if !slices.ContainsFunc(s.rows, func(row []string) bool { return participant.MatchString(row[0]) }) {
		return false
	}
	return s.column("Identifier") == 0 && s.column("Grade") > 0 || s.moodleMaximum() > 0
}

// moodleMaximum returns the column of the maximum grade, or -1. It is the same number in
// every row, and comes after the grade and before at least three more columns.
func (s *Sheet) moodleMaximum() int {
	if i := s.column("Maximum grade"); i > 0 {
		return i
	}
	for i := len(s.header) - 4; i > 1; i-- {
		if _, ok := number(s.rows[0][i]); ok && !slices.ContainsFunc(s.rows, func(row []string) bool {
			_, graded := number(row[i-1])
			return row[i] != s.rows[0][i] || !graded && strings.TrimSpace(row[i-1]) != ""
		}) {
			return i
		}
	}
	return -1
}

func (s *Sheet) readMoodle(want Column) error {
	s.students = slices.DeleteFunc(slices.Clone(s.rows), func(row []string) bool { return !participant.MatchString(row[0]) })
	if len(s.rows) == 0 {
		return nil
	} else if len(s.students) == 0 {
		return rearranged()
	}
	maximum := s.moodleMaximum()
	if maximum < 0 {
		return i18n.Errorf("it has no maximum grade; in Moodle, set the assignment's grade type to Point, and download the worksheet again")
	}
	s.site, s.marks = verdict.Moodle, maximum-1
	if grade := s.column("Grade"); grade > 0 {
		s.marks = grade
	}
	if want.Title != "" && s.column(want.Title) != s.marks {
		return i18n.Errorf("Moodle takes marks only from the column %q; leave out --column", s.header[s.marks])
	}
	s.names = []int{1, 0}
	for _, row := range s.students {
		if err := s.setOutOf(row[maximum]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sheet) readList(want Column) {
	title := cmp.Or(want.Title, want.Assignment, "score")
	if s.marks = s.column(title); s.marks < 0 {
		s.marks, s.header = len(s.header), append(s.header, title)
		for i, row := range s.rows {
			s.rows[i] = append(row, "")
		}
	}
	s.students = s.rows
	for i := range min(len(s.header), 3) {
		if i != s.marks {
			s.names = append(s.names, i)
		}
	}
}

var decimal = regexp.MustCompile(`^(\d+|\d{1,3}(?:[.,]\d{3})+)(?:[.,](\d{1,2}|\d{4,}))?$`)

// number reads a mark with either decimal sign. Three digits after a sign are thousands.
func number(cell string) (float64, bool) {
	match := decimal.FindStringSubmatch(strings.TrimSpace(cell))
	if match == nil {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.NewReplacer(".", "", ",", "").Replace(match[1])+"."+match[2], 64)
	return value, err == nil
}
