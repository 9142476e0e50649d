package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/submission"
)

// Filled is a sheet with its marks, and what the marker has still to see to.
type Filled struct {
	CSV []byte
	// Marks is how many were written.
	Marks int
	// Absent is who has not handed in. Unmarked is who has, and why they got no mark.
	Absent, Unmarked []string
	// Strangers is the submissions that belong to no one row.
	Strangers []string
	// Replaced is each mark that the sheet had, and that is now another.
	Replaced []string
	// Scaled says how the marks were scaled to the site's maximum, or is "".
	Scaled string
}

// Summary lists all that a marker should know of the sheet.
func (f Filled) Summary() (lines []string) {
	add := func(heading string, items []string) {
		if len(items) > 0 {
			lines = append(lines, heading, "  "+strings.Join(items, "\n  "))
		}
	}
	add(i18n.T("Not handed in (%d):", len(f.Absent)), f.Absent)
	add(i18n.T("Handed in, but left for you to mark (%d):", len(f.Unmarked)), f.Unmarked)
	add(i18n.T("Not matched to one student of the roster (%d):", len(f.Strangers)), f.Strangers)
	add(i18n.T("Marks that replace an earlier one (%d):", len(f.Replaced)), f.Replaced)
	if f.Scaled != "" {
		lines = append(lines, f.Scaled)
	}
	return lines
}

// Fill writes the marks of reports, of which there is at least one. Where a mark is in
// any doubt, the student's cell stays as it was.
func (s *Sheet) Fill(reports []verdict.Report) (Filled, error) {
	var f Filled
	byStudent, ids := make([][]verdict.Report, len(s.students)), s.idColumn(reports)
	for _, report := range reports {
		if rows := s.rowsOf(report, ids); len(rows) == 1 {
			byStudent[rows[0]] = append(byStudent[rows[0]], report)
		} else {
			f.Strangers = append(f.Strangers, strings.TrimSpace(report.Workspace+"  "+report.Student+" "+report.Name))
		}
	}
	if len(f.Strangers) == len(reports) {
		return f, textfile.Errorf(s.path, 0, "%s", i18n.T("no submission belongs to a student in it; export it from the same assignment as the download"))
	}
	scale, worth := 1.0, reports[0].MaxScore
	if outOf, _ := number(s.outOf); outOf > 0 && worth > 0 && outOf != worth {
		scale, f.Scaled = outOf/worth, i18n.T("The marks are scaled from %g to the site's maximum, %g.", worth, outOf)
	}
	for i, row := range s.students {
		who, cell := s.who(row), strings.TrimSpace(row[s.marks])
		if len(byStudent[i]) == 0 {
			f.Absent = append(f.Absent, who)
			continue
		}
		if doubt := doubtAbout(byStudent[i], cell); doubt != "" {
			f.Unmarked = append(f.Unmarked, who+": "+doubt)
			continue
		}
		mark := verdict.Round(byStudent[i][0].Score * scale)
		row[s.marks], f.Marks = s.format(mark), f.Marks+1
		if earlier, had := number(cell); had && earlier != mark {
			f.Replaced = append(f.Replaced, who+": "+cell+" -> "+row[s.marks])
		}
	}
	var err error
	f.CSV, err = s.encode()
	return f, err
}

// doubtAbout says why a student's reports give no one mark for their cell, or is "".
func doubtAbout(reports []verdict.Report, cell string) string {
	first := reports[0]
	_, isMark := number(cell)
	switch {
	case slices.ContainsFunc(reports, func(r verdict.Report) bool { return r.Score != first.Score || r.Marked() != first.Marked() }):
		return i18n.T("%d submissions, whose marks differ", len(reports))
	case first.Unreadable != "":
		return i18n.T("unreadable: %s", first.Unreadable)
	case first.Incomplete():
		return i18n.T("not marked")
	case !isMark && cell != "" && cell != "-":
		return i18n.T("the sheet says %q", cell)
	}
	return ""
}

var decimalComma = regexp.MustCompile(`,\d{1,2}\s*$`)

func (s *Sheet) format(mark float64) string {
	text := strconv.FormatFloat(mark, 'f', -1, 64)
	if decimalComma.MatchString(s.outOf) || s.site == "" && s.separator == ';' {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

func (s *Sheet) who(row []string) string {
	var cells []string
	for _, i := range s.names {
		cells = append(cells, strings.Fields(row[i])...)
	}
	return strings.Join(cells, " ")
}

// rowsOf returns the students whose report it could be. The site's word comes before
// the student's own, so that no one is marked for typing another's id.
func (s *Sheet) rowsOf(report verdict.Report, ids int) (rows []int) {
	by := report.Uploader
	for i, row := range s.students {
		var theirs bool
		switch {
		case by == nil || by.Site != s.site:
			theirs = ids >= 0 && isID(row[ids], report.Student)
		case s.site == verdict.Canvas:
			theirs = strings.TrimSpace(row[s.siteID]) == by.ID
		default:
			// Another assignment, or a group, has the same ids for other people. With
			// anonymous marking, the name is the identifier's first word.
			id, name := participant.FindStringSubmatch(row[0]), letters(by.Name)
			theirs = id[2] == by.ID && (strings.HasSuffix(name, letters(row[1])) || name == letters(id[1]))
		}
		if theirs {
			rows = append(rows, i)
		}
	}
	return rows
}

// letters is what is left of a name, whichever system has made a file's name of it.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(name))
}

// idColumn returns the column that has the most of the ids that students gave, or -1.
func (s *Sheet) idColumn(reports []verdict.Report) int {
	best, most := -1, 0
	columns := len(s.header)
	if s.site != "" {
		columns = s.marks
	}
	for column := range columns {
		found := map[string]bool{}
		for _, report := range reports {
			if slices.ContainsFunc(s.students, func(row []string) bool { return isID(row[column], report.Student) }) {
				found[report.Student] = true
			}
		}
		if len(found) > most && column != s.marks {
			best, most = column, len(found)
		}
	}
	return best
}

// isID allows for an id within an email address, and for a spreadsheet that has dropped its zeros.
func isID(cell, id string) bool {
	plain := func(id string) string { return strings.TrimLeft(strings.ToLower(submission.StudentID(id)), "'0") }
	local, _, _ := strings.Cut(cell, "@")
	return plain(id) != "" && (plain(cell) == plain(id) || plain(local) == plain(id))
}
