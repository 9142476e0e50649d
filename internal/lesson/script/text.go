package script

import (
	"regexp"
	"strings"

	"github.com/google/cel-go/cel"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
)

// guard matches the condition at the start of a paragraph. Its group is empty for an else.
var guard = regexp.MustCompile(`^\s*\{\{\s*(?:if\s+((?s).+?)|else)\s*\}\}\s*`)

const paragraphBreak = "\n\n"

// compileSection compiles the conditions and the placeholders of a see or check section.
func (s *Script) compileSection(section course.Section) error {
	for paragraph := range strings.SplitSeq(section.Headline+paragraphBreak+section.Body, paragraphBreak) {
		if match := guard.FindStringSubmatch(paragraph); match != nil && match[1] != "" {
			if err := s.add(match[1], cel.BoolType); err != nil {
				return err
			}
		}
		for _, match := range placeholder.FindAllStringSubmatch(guard.ReplaceAllString(paragraph, ""), -1) {
			if err := s.add(match[1], nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// withValues returns a section as it reads for an action.
func withValues(section course.Section, action course.Action) course.Section {
	section.Headline, section.Body = action.Values.Fill(section.Headline), action.Values.Fill(section.Body)
	return section
}

// Explain returns, from a text, the section of the check that an outcome failed.
func (s *Script) Explain(text *course.Text, outcome Outcome) course.Section {
	action := outcome.Failure.Action
	return s.Fill(withValues(text.Section(course.SectionCheck, action.Check), action), outcome.State)
}

// Fill returns a see or check section with each {{ expression }} replaced by its
// value in a state, and without the paragraphs whose condition is not true of it.
func (s *Script) Fill(section course.Section, current *state.State) course.Section {
	fill := func(text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(match string) string {
			if e, err := s.lookUp(placeholder.FindStringSubmatch(match)[1]); err == nil {
				if value, err := e.text(current); err == nil {
					return value
				}
			}
			return Unknown
		})
	}
	var shown []string
	explained := false
	for paragraph := range strings.SplitSeq(section.Body, paragraphBreak) {
		if match := guard.FindStringSubmatch(paragraph); match != nil {
			holds := match[1] == "" && !explained
			if e, err := s.lookUp(match[1]); err == nil {
				holds, _ = e.holds(current)
			}
			if explained = explained || holds; !holds {
				continue
			}
			paragraph = paragraph[len(match[0]):]
		}
		shown = append(shown, paragraph)
	}
	section.Headline, section.Body = fill(section.Headline), fill(strings.Join(shown, paragraphBreak))
	return section
}

// lookUp compiles an expression if it holds values that Compile did not draw.
func (s *Script) lookUp(source string) (expression, error) {
	if e, known := s.expressions[source]; known {
		return e, nil
	}
	return compile(source, nil)
}
