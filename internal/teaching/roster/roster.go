// Package roster fills in the sheet of students that a course site exports, so that
// the site can import it again. It changes nothing in the sheet but the marks.
package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/verdict"
)

const maxSize = 16 << 20

// Column says which column takes the marks, where the sheet has several that could.
type Column struct {
	// Title is the marker's choice. If it is "", the column named as the Assignment is taken.
	Title, Assignment string
}

// Sheet is a roster that has been read.
type Sheet struct {
	path      string
	separator rune
	header    []string
	// rows is all that is under the header, and students those rows that are a student's.
	rows, students [][]string

	site verdict.Site // or "", for any other list
	// siteID is the column of the site's own id, and marks that of the marks.
	siteID, marks int
	// names is the columns that tell a marker who a student is.
	names []int
	// outOf is the most that the site gives, as the sheet writes it, or "".
	outOf string
}

// Read reads a Moodle grading worksheet, a Canvas gradebook, or any other CSV file
// that has a header and a row for each student.
func Read(path string, column Column) (*Sheet, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	s := &Sheet{path: path}
	if err := s.parse(text); err != nil {
		return nil, err
	}
	switch {
	case s.isCanvas():
		err = s.readCanvas(column)
	case s.isMoodle():
		err = s.readMoodle(column)
	default:
		s.readList(column)
	}
	if err == nil && len(s.students) == 0 {
		err = i18n.Errorf("it lists no students under its header")
	}
	if err != nil {
		return nil, textfile.Errorf(path, 0, "%w", err)
	}
	return s, nil
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	defer file.Close()
	switch data, err := io.ReadAll(io.LimitReader(file, maxSize+1)); {
	case err != nil:
		return nil, fault.Usage.Wrap(err)
	case len(data) > maxSize:
		return nil, textfile.Errorf(path, 0, "%s", i18n.T("a roster may have %d MB", maxSize>>20))
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, textfile.Errorf(path, 0, "%s", i18n.T("this is a workbook or a zip; save the sheet as CSV UTF-8"))
	default:
		return textfile.Text(path, data)
	}
}

// parse takes the separator that gives the widest header, since a spreadsheet saves
// with that of its locale. A title above the header, and empty rows, are dropped.
func (s *Sheet) parse(text []byte) (problem error) {
	for _, separator := range ",;\t" {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord = separator, -1
		var rows [][]string
		var lines []int
		row, err := reader.Read()
		for ; err == nil; row, err = reader.Read() {
			if line, _ := reader.FieldPos(0); filled(row) > 0 {
				rows, lines = append(rows, row), append(lines, line)
			}
		}
		top := headerAmong(rows)
		if s.header != nil && (len(rows) == 0 || len(rows[top]) <= len(s.header)) {
			continue
		}
		if problem = nil; len(rows) > 0 {
			s.separator, s.header, s.rows = separator, rows[top], rows[top+1:]
		}
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			problem = textfile.Errorf(s.path, malformed.StartLine, "%s", i18n.T("a quotation mark is out of place; export the sheet again"))
		}
		for i, row := range s.rows {
			if len(row) > len(s.header) && filled(row[len(s.header):]) > 0 && problem == nil {
				problem = textfile.Errorf(s.path, lines[top+1+i], "%s", i18n.T("the row has more cells than the header; export the sheet again"))
			}
			s.rows[i] = append(row, make([]string, len(s.header))...)[:len(s.header)]
		}
	}
	if problem == nil && s.header == nil {
		return textfile.Errorf(s.path, 0, "%s", i18n.T("it lists no students under its header"))
	}
	return problem
}

// headerAmong returns the first row that is more than half as full as the fullest.
func headerAmong(rows [][]string) int {
	most := 0
	for _, row := range rows {
		most = max(most, filled(row))
	}
	return slices.IndexFunc(rows, func(row []string) bool { return 2*filled(row) > most })
}

func filled(row []string) (cells int) {
	for _, cell := range row {
		if strings.TrimSpace(cell) != "" {
			cells++
		}
	}
	return cells
}

// column returns the place of the first column with one of titles, or -1.
func (s *Sheet) column(titles ...string) int {
	return slices.IndexFunc(s.header, func(header string) bool {
		return slices.ContainsFunc(titles, func(title string) bool { return sameText(header, title) })
	})
}

func sameText(a, b string) bool {
	return strings.EqualFold(strings.Join(strings.Fields(a), " "), strings.Join(strings.Fields(b), " "))
}

func (s *Sheet) encode() ([]byte, error) {
	// Excel needs the byte order mark. Canvas skips it, unless it must match LastName exactly.
	out := bytes.NewBufferString("\ufeff")
	if s.site == verdict.Canvas && s.siteID > 1 {
		out.Reset()
	}
	writer := csv.NewWriter(out)
	if s.site == "" {
		writer.Comma = s.separator
	}
	err := writer.WriteAll(append([][]string{s.header}, s.rows...))
	return out.Bytes(), err
}
