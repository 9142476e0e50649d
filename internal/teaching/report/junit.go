package report

import (
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/model/verdict"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

func (c *junitCounts) add(status verdict.Status) {
	c.Tests++
	switch status {
	case verdict.Failed:
		c.Failures++
	case verdict.Error:
		c.Errors++
	}
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	// Jenkins' schema allows this count here, and not on testsuites.
	Skipped    int             `xml:"skipped,attr"`
	Time       string          `xml:"time,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
	Notes      string          `xml:"system-err,omitempty"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each submission, and a case for each check.
func writeJUnit(w io.Writer, reports []verdict.Report) error {
	var all junitSuites
	for _, report := range reports {
		suite := junitSuite{
			Name: report.Workspace, Time: number(report.Elapsed().Seconds(), true), Notes: strings.Join(remarks(report), "\n"),
			Properties: []junitProperty{
				{"student", report.Student}, {"score", number(report.Score, report.Marked())}, {"max_score", number(report.MaxScore, true)},
			},
		}
		if report.Seed != 0 {
			suite.Properties = append(suite.Properties, junitProperty{"seed", strconv.FormatInt(report.Seed, 10)})
		}
		for _, lesson := range report.Lessons {
			for _, check := range lesson.Checks {
				// GitLab drops a case whose name it has already seen.
				c := junitCase{Name: lesson.ID + " " + check.Name, Class: lesson.ID}
				if len(reports) > 1 {
					c.Name = report.Workspace + " " + c.Name
				}
				headline, _, _ := strings.Cut(check.Message, "\n")
				switch problem := (&junitProblem{Message: headline, Text: evidence(check)}); check.Status {
				case verdict.Failed:
					c.Failure = problem
				case verdict.Error:
					c.Error = problem
				case verdict.Skipped:
					c.Skipped = problem
					suite.Skipped++
				}
				suite.Cases = append(suite.Cases, c)
				suite.add(check.Status)
				all.add(check.Status)
			}
		}
		all.Suites = append(all.Suites, suite)
	}
	encoded, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(encoded)+"\n")
	}
	return err
}
