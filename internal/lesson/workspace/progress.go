package workspace

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/verdict"
)

const progressFile = privateDir + "/progress.json"

// Status is how far a learner is with a lesson.
type Status string

// The statuses.
const (
	New     Status = "new"
	Started Status = "started"
	Passed  Status = "passed"
	// Recorded is all that can be done, where some of it is judged only once it is handed in.
	Recorded Status = "recorded"
)

// Finished reports whether the learner has nothing left to do.
func (s Status) Finished() bool { return s == Passed || s == Recorded }

// Progress is what cplab remembers of a lesson. It is a convenience: no score reads it.
type Progress struct {
	// Step is the id of the step to resume at.
	Step string `json:"step,omitempty"`
	// Hints lists the hints that have been shown, and Suggested is the one that the
	// last failed check points to.
	Hints     []string `json:"hints,omitempty"`
	Suggested string   `json:"suggested,omitempty"`
	// FirstAnswers is the choice that was first made for each question.
	FirstAnswers map[string]string `json:"firstAnswers,omitempty"`
	// Passing is the digest of the files that last passed the exercise.
	Passing string `json:"passing,omitempty"`
	// Stage is the first of a project's that the last check did not show to be done.
	Stage string `json:"stage,omitempty"`
}

// Progress reads the progress of every lesson that has any, by id.
func (w *Workspace) Progress() (map[string]Progress, error) {
	return readRecord[Progress](w, progressFile)
}

// UpdateProgress changes the progress of one lesson.
func (w *Workspace) UpdateProgress(lesson *course.Lesson, change func(*Progress)) error {
	return w.locked(func() error { return w.updateProgress(lesson, change) })
}

func (w *Workspace) updateProgress(lesson *course.Lesson, change func(*Progress)) error {
	all, err := w.Progress()
	if err != nil {
		return err
	}
	progress := all[lesson.ID]
	change(&progress)
	all[lesson.ID] = progress
	return writeRecord(w, progressFile, all)
}

// RecordExercise remembers how files fared in the checks of a lesson's exercise, or of a project's first stages.
func (w *Workspace) RecordExercise(lesson *course.Lesson, files course.Files, checks []verdict.Check) error {
	problem, found := verdict.FirstProblem(checks)
	if problem.Status == verdict.Error {
		return nil
	}
	return w.UpdateProgress(lesson, func(p *Progress) {
		passed := p.Passing == files.Digest()
		p.Passing, p.Suggested, p.Stage = "", problem.Hint, ""
		if left := lesson.Stages()[len(lesson.Finished(checks)):]; lesson.Project && len(left) > 0 && (found || !passed) {
			p.Stage = left[0].ID
		} else if !found {
			p.Passing = files.Digest()
		}
	})
}

// NextHint returns the hints that have been shown for a lesson, after adding one
// more if there is one.
func (w *Workspace) NextHint(lesson *course.Lesson) (shown []string, err error) {
	hints := lesson.Hints()
	err = w.UpdateProgress(lesson, func(p *Progress) {
		unseen := slices.DeleteFunc(slices.Clone(hints), func(h course.Section) bool { return slices.Contains(p.Hints, h.ID) })
		if len(unseen) > 0 {
			suggested := slices.IndexFunc(unseen, func(h course.Section) bool { return h.ID == p.Suggested })
			p.Hints = append(p.Hints, unseen[max(suggested, 0)].ID)
		}
		for _, id := range p.Hints {
			if i := slices.IndexFunc(hints, func(h course.Section) bool { return h.ID == id }); i >= 0 {
				shown = append(shown, hints[i].Body)
			}
		}
	})
	return shown, err
}

// Statuses returns how far the learner is with each lesson, by id. A lesson stays
// passed only while its files are the ones that passed.
func (w *Workspace) Statuses(lessons []*course.Lesson) (map[string]Status, error) {
	progress, err := w.Progress()
	if err != nil {
		return nil, err
	}
	answers, err := w.Answers()
	if err != nil {
		return nil, err
	}
	statuses := map[string]Status{}
	for _, lesson := range lessons {
		// Files that cannot be read count as started. A check says what is wrong with them.
		files, _ := w.Files(lesson)
		p, given := progress[lesson.ID], answers[lesson.ID]
		switch solved := lesson.Exercise() == nil || p.Passing == files.Digest(); {
		case solved && lesson.AnsweredBy(given) && lesson.Provisional():
			statuses[lesson.ID] = Recorded
		case solved && lesson.AnsweredBy(given):
			statuses[lesson.ID] = Passed
		case p.Step != "" || len(p.Hints) > 0 || len(given) > 0 || !files.Equal(lesson.Starter):
			statuses[lesson.ID] = Started
		default:
			statuses[lesson.ID] = New
		}
	}
	return statuses, nil
}

// Unfinished returns the first of lessons that is not finished, or nil.
func (w *Workspace) Unfinished(lessons []*course.Lesson) (*course.Lesson, error) {
	statuses, err := w.Statuses(lessons)
	for _, lesson := range lessons {
		if err == nil && !statuses[lesson.ID].Finished() {
			return lesson, nil
		}
	}
	return nil, err
}

// readRecord reads one of cplab's own records. A damaged one is set
// aside rather than reported, since the learner cannot be asked to mend it and
// checking again rebuilds it.
func readRecord[V any](w *Workspace, name string) (map[string]V, error) {
	record := map[string]V{}
	data, err := os.ReadFile(w.Path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return record, nil
	}
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	if json.Unmarshal(textfile.Normalize(data), &record) != nil || record == nil {
		// If this fails, another process has done it, or the next write replaces the file.
		_ = os.Rename(w.Path(name), w.Path(name+".damaged-"+timestamp(time.Now())))
		return map[string]V{}, nil
	}
	return record, nil
}

func writeRecord[V any](w *Workspace, name string, record map[string]V) error {
	data, err := json.MarshalIndent(record, "", "  ")
	if err != nil {
		return err
	}
	return w.write(name, append(data, '\n'))
}

const timestampLayout = "20060102-150405.000"

func timestamp(t time.Time) string { return t.UTC().Format(timestampLayout) }
