package course

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// Question is a graded question.
type Question struct {
	ID      string   `yaml:"id"`
	Choices []string `yaml:"choices"`
}

// Question returns the question with the given id, or number from 1.
func (l *Lesson) Question(id string) (Question, error) {
	i := Spelt(l.QuestionIDs(), id)
	if number, err := strconv.Atoi(Fold(id)); i < 0 && err == nil && number <= len(l.Questions) {
		i = number - 1
	}
	if i < 0 {
		return Question{}, fault.Unknown(i18n.T("question"), id, l.QuestionIDs())
	}
	return l.Questions[i], nil
}

// QuestionIDs lists the id of each question.
func (l *Lesson) QuestionIDs() []string {
	ids := []string{}
	for _, question := range l.Questions {
		ids = append(ids, question.ID)
	}
	return ids
}

// AnswerIn returns what a lesson's answers give for the question, or "".
func (q Question) AnswerIn(answers map[string]string) string {
	keys := slices.Sorted(maps.Keys(answers))
	if i := Spelt(keys, q.ID); i >= 0 {
		return answers[keys[i]]
	}
	return ""
}

// AnsweredBy reports whether answers, by question, are all right, or in a sealed
// lesson are all given.
func (l *Lesson) AnsweredBy(answers map[string]string) bool {
	return !slices.ContainsFunc(l.Questions, func(q Question) bool {
		chosen, err := l.Recorded(q, q.AnswerIn(answers))
		return err != nil || !l.Sealed() && q.Choices[chosen] != l.Answers[q.ID]
	})
}

// Letter is the label of the nth choice, from 0.
func Letter(n int) string { return string(rune('a' + n)) }

// Recorded is Choose for an answer in a file. cplab stores the id of a choice there,
// so an id is never taken for anything else.
func (l *Lesson) Recorded(q Question, answer string) (int, error) {
	if i := Spelt(q.Choices, answer); i >= 0 {
		return i, nil
	}
	return l.Choose(q, answer)
}

// Choose returns the place of the choice that a learner typed: its letter, its place
// from 1, its id, or the number that it reads, in any case or width.
func (l *Lesson) Choose(q Question, typed string) (int, error) {
	options := make(options, len(q.Choices))
	for i, id := range q.Choices {
		options[i] = option{id: id, shown: l.Texts.Local().Section(SectionQuestion, q.ID).Choices[id].Text}
		// Every language counts, so that a mark does not depend on the marker's.
		for _, text := range l.Texts {
			options[i].numbers = append(options[i].numbers, numberIn(text.Section(SectionQuestion, q.ID).Choices[id].Text))
		}
	}
	return options.choose(typed)
}

// ChooseShown is Lesson.Choose for a front end, which has only the choices' text.
func ChooseShown(texts []string, typed string) (int, error) {
	options := make(options, len(texts))
	for i, text := range texts {
		options[i] = option{shown: text, numbers: []string{numberIn(text)}}
	}
	return options.choose(typed)
}

// ErrAmbiguous is wrapped by the error for what could mean two choices.
var ErrAmbiguous = errors.New("ambiguous choice")

type ambiguous struct{ error }

func (ambiguous) Is(target error) bool { return target == ErrAmbiguous }

type option struct {
	id, shown string
	numbers   []string // what its text reads as
}

type options []option

// meant lists each choice that typed could stand for.
func (o options) meant(typed string) (places []int) {
	folded := Fold(typed)
	exact := slices.ContainsFunc(o, func(option option) bool { return option.id == typed })
	for i, option := range o {
		isID := option.id == typed || !exact && Fold(option.id) == folded
		if folded != "" && (isID || folded == Letter(i) || folded == strconv.Itoa(i+1) || slices.Contains(option.numbers, folded)) {
			places = append(places, i)
		}
	}
	return places
}

func (o options) choose(typed string) (int, error) {
	places := o.meant(typed)
	if len(places) == 1 {
		return places[0], nil
	}
	var ways []string
	for _, i := range places {
		ways = append(ways, i18n.T("%s for \"%s\"", o.spelling(i), strings.ReplaceAll(o[i].shown, "\n", " ")))
	}
	if len(places) > 1 {
		return 0, fault.Usage.Wrap(ambiguous{i18n.Errorf("%s could mean more than one choice; give %s", Fold(typed), strings.Join(ways, i18n.T(", or ")))})
	}
	var letters, ids []string
	for i, option := range o {
		letters, ids = append(letters, Letter(i)), append(ids, option.id)
	}
	return 0, fault.Unknown(i18n.T("choice"), Fold(typed), append(letters, ids...))
}

// spelling is a way to type the nth choice that means no other. That is its letter,
// unless an author has made the letter another choice's id.
func (o options) spelling(n int) string {
	for _, typed := range []string{Letter(n), o[n].id, strconv.Itoa(n + 1)} {
		if len(o.meant(typed)) == 1 {
			return typed
		}
	}
	return Letter(n)
}

var (
	leadingNumber = regexp.MustCompile(`^\d+([.,]\d+)*`)
	numberWords   = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
)

// numberIn returns the number that a choice's text reads as, as "2 Pods" and "Two" do, or "".
func numberIn(text string) string {
	text = Fold(strings.Trim(text, "`*_"))
	if i := slices.Index(numberWords, text); i >= 0 {
		return strconv.Itoa(i)
	}
	return leadingNumber.FindString(text)
}

// Spelt returns the place among names of the one that typed spells, or -1. An exact
// spelling comes before one in another case or width.
func Spelt(names []string, typed string) int {
	if i := slices.Index(names, typed); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return Fold(name) == Fold(typed) })
}

// Fold takes case and width out of a name, and drops what people write around one, as
// in "(b)", "b." and "xds/".
func Fold(typed string) string {
	return strings.ToLower(strings.Trim(strings.TrimSpace(width.Fold.String(typed)), "().。/"))
}
