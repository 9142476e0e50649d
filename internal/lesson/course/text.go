package course

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

// The kinds of section in a text.
const (
	SectionStep     = "step"     // read before the step runs
	SectionPredict  = "predict"  // its prediction
	SectionSee      = "see"      // the headline and caption of its picture
	SectionCheck    = "check"    // a failed check's message
	SectionHint     = "hint"     // a hint
	SectionQuestion = "question" // a graded question
	SectionRecap    = "recap"    // shown once the lesson is passed
)

// Texts is one text in each language that has it.
type Texts map[i18n.Language]*Text

// Local returns the text in this process's language, or else in English.
func (t Texts) Local() *Text {
	if text := t[i18n.Current()]; text != nil {
		return text
	}
	return t[i18n.English]
}

// Text is a Markdown file, cut into sections at headings such as "## step serve: Title".
type Text struct {
	Path  string
	Title string
	// Intro is what comes between the title and the first section.
	Intro    string
	Sections []Section
}

// Section is one section of a Text.
type Section struct {
	Kind, ID string
	Headline string
	Body     string
	// Choices are those of a prediction or a question, by id.
	Choices map[string]Choice
	Line    int
}

// Choice is one possible answer, and what to tell someone who picks it.
type Choice struct{ Text, Feedback string }

// Section returns a section, or an empty one if the text lacks it.
func (t *Text) Section(kind, id string) Section {
	for _, section := range t.Sections {
		if section.Kind == kind && section.ID == id {
			return section
		}
	}
	return Section{}
}

// Hints lists the hints, gentlest first.
func (t *Text) Hints() []Section {
	var hints []Section
	for _, section := range t.Sections {
		if section.Kind == SectionHint {
			hints = append(hints, section)
		}
	}
	return hints
}

var (
	sectionHeading = regexp.MustCompile(`^## (step|goal|predict|see|check|hint|question|recap)(?: ([\w-]+))?(?:: (.+))?$`)
	choiceLine     = regexp.MustCompile(`^- ([\w-]+): (.+)$`)
)

// ParseText reads the Markdown of a lesson or a chapter, without its HTML comments.
// name is for errors.
func ParseText(name, source string) (*Text, error) {
	text := &Text{Path: name}
	bodies := [][]line{nil} // the introduction's, and then each section's
	for _, l := range markdownLines(source) {
		match := sectionHeading.FindStringSubmatch(strings.TrimSpace(l.text))
		switch {
		case l.heading && text.Title == "" && strings.HasPrefix(l.text, "# "):
			text.Title = strings.TrimSpace(l.text[2:])
		case l.heading && match != nil:
			if text.Section(match[1], match[2]).Line != 0 {
				return nil, textfile.Errorf(name, l.number, "there are two sections for %s %s", match[1], match[2])
			}
			text.Sections = append(text.Sections, Section{Kind: match[1], ID: match[2], Headline: match[3], Line: l.number})
			bodies = append(bodies, nil)
		case l.heading && strings.HasPrefix(l.text, "## "):
			return nil, textfile.Errorf(name, l.number, "write a heading as: ## KIND ID: HEADLINE, where KIND is step, goal, predict, see, check, hint, question or recap")
		default:
			bodies[len(bodies)-1] = append(bodies[len(bodies)-1], l)
		}
	}
	if text.Title == "" {
		return nil, textfile.Errorf(name, 1, "the text must start with its title, as: # TITLE")
	}
	text.Intro = joinLines(bodies[0])
	for i, body := range bodies[1:] {
		section := &text.Sections[i]
		if section.Kind == SectionPredict || section.Kind == SectionQuestion {
			body, section.Choices = cutChoices(body)
		}
		section.Body = joinLines(body)
	}
	return text, nil
}

// cutChoices separates a body from the list at its end, in which a choice is "- id: text".
func cutChoices(lines []line) (body []line, choices map[string]Choice) {
	choices = map[string]Choice{}
	for i, l := range slices.Backward(lines) {
		if match := choiceLine.FindStringSubmatch(l.text); match != nil && !l.fenced {
			choices[match[1]], lines = readChoice(match[2], lines[i+1:]), lines[:i]
		}
	}
	return lines, choices
}

// readChoice reads the lines that follow a choice's first. Its feedback begins at the first
// quoted line, however that is indented, and takes all the rest: Markdown lets a quotation
// go on without its ">", and what is taken for the choice's text is given to students.
func readChoice(first string, rest []line) Choice {
	text, feedback := first, []string(nil)
	for _, l := range rest {
		words, quoted := strings.CutPrefix(strings.TrimSpace(l.text), ">")
		if quoted && !l.fenced || feedback != nil {
			feedback = append(feedback, strings.TrimPrefix(words, " "))
		} else {
			text = strings.TrimSpace(text + "\n" + strings.TrimSpace(l.text))
		}
	}
	return Choice{Text: text, Feedback: strings.TrimSpace(strings.Join(feedback, "\n"))}
}
