package workspace

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

// AnswersFile holds the learner's answers.
const AnswersFile = "answers.yaml"

// Answers is the learner's choice for each question, by lesson and then by question.
// A question is spelt as the learner spelt it: look it up with course.Question.AnswerIn.
type Answers map[string]map[string]string

// AnswerSheet is an AnswersFile, with the place of everything in it.
type AnswerSheet struct {
	name    string
	data    []byte
	root    *yaml.Node // nil for an empty file
	written Answers    // with the lessons too as the learner spelt them
}

// AnswerSheet reads the learner's AnswersFile, which need not exist.
func (w *Workspace) AnswerSheet() (AnswerSheet, error) {
	name, data, err := w.readAnswers()
	if err != nil {
		return AnswerSheet{}, err
	}
	return ParseAnswerSheet(w.Path(name), data)
}

// Answers reads the learner's answers.
func (w *Workspace) Answers() (Answers, error) {
	sheet, err := w.AnswerSheet()
	return sheet.Answers(), err
}

// ParseAnswerSheet reads the content of an AnswersFile. name is for messages.
func ParseAnswerSheet(name string, data []byte) (AnswerSheet, error) {
	sheet := AnswerSheet{name: name, data: data}
	err := textfile.DecodeYAML(name, data, &sheet.written)
	if err == nil {
		sheet.root, err = textfile.ReadOne(name, data)
	}
	if err != nil {
		return AnswerSheet{}, err
	}
	return sheet, nil
}

// Answers reads a lesson's id in any case or width. Where two spellings answer one
// question, the exact one counts.
func (s AnswerSheet) Answers() Answers {
	answers := Answers{}
	for _, spelling := range slices.Sorted(maps.Keys(s.written)) {
		id := course.Fold(spelling)
		for question, choice := range s.written[spelling] {
			if answers[id] == nil {
				answers[id] = map[string]string{}
			}
			if _, given := answers[id][question]; !given || spelling == id {
				answers[id][question] = choice
			}
		}
	}
	return answers
}

// Strays names, with its line, each answer that earns nothing because of how it is
// written. lessons are those in view, and known is the id of every lesson that there is.
func (s AnswerSheet) Strays(lessons []*course.Lesson, known []string) []string {
	// A stranger's file must not fill a report.
	const most = 20
	var strays []string
	name := func(key *yaml.Node, cause error) {
		strays = append(strays, textfile.Errorf(s.name, key.Line, "%w", i18n.Errorf("this is not marked: %w", cause)).Error())
	}
	answers, counted := s.Answers(), Answers{}
	for _, lesson := range lessons {
		counted[lesson.ID] = map[string]string{}
		for _, question := range lesson.Questions {
			counted[lesson.ID][question.ID] = question.AnswerIn(answers[lesson.ID])
		}
	}
	for _, section := range entries(s.root) {
		id := course.Fold(section.key.Value)
		at := slices.IndexFunc(lessons, func(l *course.Lesson) bool { return l.ID == id })
		if at < 0 && !slices.Contains(known, id) && len(strays) < most {
			name(section.key, fault.Unknown(i18n.T("lesson"), section.key.Value, known))
		}
		for _, answer := range entries(section.value) {
			if at < 0 || len(strays) >= most {
				break
			}
			question := answer.key.Value
			if err := marked(lessons[at], question, s.written[section.key.Value][question], counted[id]); err != nil {
				name(answer.key, err)
			}
		}
	}
	return strays
}

// marked returns why one of a lesson's answers is not marked, or nil. counted is the
// answer that counts for each question.
func marked(lesson *course.Lesson, key, choice string, counted map[string]string) error {
	i := course.Spelt(lesson.QuestionIDs(), key)
	if i < 0 {
		return fault.Unknown(i18n.T("question"), key, lesson.QuestionIDs())
	}
	question := lesson.Questions[i]
	if counts := counted[question.ID]; counts != choice {
		return i18n.Errorf("another line answers %s with %q; keep one", question.ID, counts)
	}
	if _, err := lesson.Recorded(question, choice); choice != "" {
		return err
	}
	return nil
}

// entry is a key of a mapping, with its value.
type entry struct{ key, value *yaml.Node }

// entries lists what is written in a mapping itself, and not merged into it.
func entries(mapping *yaml.Node) []entry {
	var list []entry
	for i := 0; mapping != nil && i+1 < len(mapping.Content); i += 2 {
		if key := mapping.Content[i]; key.Tag != "!!merge" {
			list = append(list, entry{key, mapping.Content[i+1]})
		}
	}
	return list
}

// Answer records the choice for one question, under the spelling that the file has for it.
func (w *Workspace) Answer(lesson, question, choice string) error {
	return w.locked(func() error {
		answers, err := w.Answers()
		if err != nil {
			return err
		}
		given := map[string]string{}
		maps.Copy(given, answers[lesson])
		keys := slices.Sorted(maps.Keys(given))
		if i := course.Spelt(keys, question); i >= 0 {
			question = keys[i]
		}
		given[question] = choice
		answers[lesson] = given
		return w.saveAnswers(answers)
	})
}

// saveAnswers changes only the lines of the answers that differ.
func (w *Workspace) saveAnswers(answers Answers) error {
	sheet, err := w.AnswerSheet()
	if err != nil {
		return err
	}
	data, err := sheet.rewrite(answers)
	if err != nil {
		return err
	}
	// The sheet's text is normalized, so only the file can say how its lines end.
	if saved, _ := os.ReadFile(sheet.name); bytes.Contains(saved, []byte("\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	return w.write(filepath.Base(sheet.name), data)
}
