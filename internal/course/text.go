package course

import (
	"regexp"
	"strings"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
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
	sectionHeading = regexp.MustCompile(`^## (step|predict|see|check|hint|question|recap)(?: ([\w-]+))?(?:: (.+))?$`)
	choiceLine     = regexp.MustCompile(`^- ([\w-]+): (.+)$`)
)

// ParseText reads the Markdown of a lesson or a chapter. name is for errors.
func ParseText(name, source string) (*Text, error) {
	text := &Text{Path: name}
	body, fenced := &text.Intro, false
	for i, line := range strings.Split(source, "\n") {
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
		}
		switch {
		case !fenced && text.Title == "" && strings.HasPrefix(line, "# "):
			text.Title = strings.TrimSpace(line[2:])
		case !fenced && strings.HasPrefix(line, "## "):
			match := sectionHeading.FindStringSubmatch(strings.TrimSpace(line))
			if match == nil {
				return nil, textfile.Errorf(name, i+1, "write a heading as: ## KIND ID: HEADLINE, where KIND is step, predict, see, check, hint, question or recap")
			}
			if text.Section(match[1], match[2]).Line != 0 {
				return nil, textfile.Errorf(name, i+1, "there are two sections for %s %s", match[1], match[2])
			}
			text.Sections = append(text.Sections, Section{Kind: match[1], ID: match[2], Headline: match[3], Line: i + 1})
			body = &text.Sections[len(text.Sections)-1].Body
		default:
			*body += line + "\n"
		}
	}
	if text.Title == "" {
		return nil, textfile.Errorf(name, 1, "the text must start with its title, as: # TITLE")
	}
	text.Intro = strings.TrimSpace(text.Intro)
	for i := range text.Sections {
		section := &text.Sections[i]
		if section.Kind == SectionPredict || section.Kind == SectionQuestion {
			section.takeChoices()
		}
		section.Body = strings.TrimSpace(section.Body)
	}
	return text, nil
}

// takeChoices moves the list at the end of the body into Choices. A choice is
// "- id: text", and the quotation indented under it is its feedback.
func (s *Section) takeChoices() {
	lines := strings.Split(s.Body, "\n")
	s.Body, s.Choices = "", map[string]Choice{}
	id := ""
	for _, line := range lines {
		choice := s.Choices[id]
		feedback, isFeedback := strings.CutPrefix(strings.TrimSpace(line), "> ")
		switch match := choiceLine.FindStringSubmatch(line); {
		case match != nil:
			id, choice = match[1], Choice{Text: match[2]}
		case id == "":
			s.Body += line + "\n"
			continue
		case isFeedback:
			choice.Feedback = strings.TrimSpace(choice.Feedback + "\n" + feedback)
		default:
			choice.Text = strings.TrimSpace(choice.Text + "\n" + strings.TrimSpace(line))
		}
		s.Choices[id] = choice
	}
}
