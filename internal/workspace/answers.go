package workspace

import (
	"maps"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/course"
)

// AnswersFile holds the learner's answers.
const AnswersFile = "answers.yaml"

// Answers is the learner's choice for each question, by lesson and then by question.
type Answers map[string]map[string]string

// Answers reads the learner's answers.
func (w *Workspace) Answers() (Answers, error) {
	name, data, err := w.readAnswers()
	if err != nil {
		return nil, err
	}
	return ParseAnswers(w.Path(name), data)
}

// ParseAnswers reads the content of an AnswersFile. name is for errors.
func ParseAnswers(name string, data []byte) (Answers, error) {
	var answers Answers
	if err := course.DecodeOne(name, data, &answers); err != nil {
		return nil, err
	}
	if answers == nil {
		answers = Answers{}
	}
	return answers, nil
}

// Answer records the choice for one question.
func (w *Workspace) Answer(lesson, question, choice string) error {
	return w.locked(func() error {
		answers, err := w.Answers()
		if err != nil {
			return err
		}
		given := map[string]string{}
		maps.Copy(given, answers[lesson])
		given[question] = choice
		answers[lesson] = given
		return w.saveAnswers(answers)
	})
}

func (w *Workspace) saveAnswers(answers Answers) error {
	data, err := yaml.Marshal(answers)
	if err != nil {
		return err
	}
	name, _, err := w.readAnswers()
	if err != nil {
		return err
	}
	return w.write(name, data)
}
