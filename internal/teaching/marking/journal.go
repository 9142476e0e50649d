package marking

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/grade"
	"github.com/cplab/cplab/internal/model/verdict"
)

// Journal lets a batch that was interrupted go on where it stopped. A verdict is
// found by the content of the lesson and of the files, so whatever has changed in
// between is run again. A nil Journal knows nothing. It is safe for concurrent use.
type Journal struct {
	// Resumed is how many verdicts an earlier run left.
	Resumed int

	mu       sync.Mutex
	file     *os.File
	verdicts map[string][]verdict.Check
}

// entry is one line of the file.
type entry struct {
	Key    string          `json:"key"`
	Checks []verdict.Check `json:"checks"`
}

// OpenJournal opens the journal of a batch, in the user's cache. batch tells it from
// others that may be running or unfinished. With restart, it forgets what it had.
func OpenJournal(batch string, restart bool) (*Journal, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.Stat(self)
	if err != nil {
		return nil, err
	}
	// Another cplab could judge otherwise, and a verdict's words are in one language.
	identity := course.Files{"": fmt.Appendln(nil, batch, program.Size(), program.ModTime().UnixNano(), i18n.Current())}
	name := filepath.Join(cache, "cplab", "marking", identity.Digest()+".jsonl")
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return nil, err
	}
	flags := os.O_CREATE | os.O_WRONLY | os.O_APPEND
	if restart {
		flags |= os.O_TRUNC
	}
	j := &Journal{verdicts: map[string][]verdict.Check{}}
	if j.file, err = os.OpenFile(name, flags, 0o600); err != nil {
		return nil, err
	}
	data, _ := os.ReadFile(name) // what cannot be read is marked again
	for line := range bytes.Lines(data) {
		if e := (entry{}); json.Unmarshal(line, &e) == nil && len(e.Checks) > 0 {
			j.verdicts[e.Key] = e.Checks
		}
	}
	j.Resumed = len(j.verdicts)
	return j, nil
}

// Close keeps the journal for the next run, unless the batch is finished.
func (j *Journal) Close(finished bool) {
	if j == nil {
		return
	}
	if _ = j.file.Close(); finished {
		_ = os.Remove(j.file.Name())
	}
}

func keyOf(attempt grade.Attempt) string {
	lesson := attempt.Lesson
	script, _ := json.Marshal(lesson.Stages()) // it holds only strings and numbers
	return course.Files{
		"script": script,
		"rest":   fmt.Appendln(nil, lesson.ID, lesson.Parts, lesson.Terms.Shares, lesson.Texts.Local().Sections, lesson.Fixtures.Digest(), lesson.Version(), attempt.Files.Digest()),
	}.Digest()
}

func (j *Journal) verdict(attempt grade.Attempt) ([]verdict.Check, bool) {
	if j == nil {
		return nil, false
	}
	key := keyOf(attempt)
	j.mu.Lock()
	defer j.mu.Unlock()
	checks, ok := j.verdicts[key]
	return checks, ok
}

// record leaves out what the environment kept from being judged.
func (j *Journal) record(attempt grade.Attempt, checks []verdict.Check) {
	if j == nil || len(checks) == 0 || verdict.Overall(checks) == verdict.Error {
		return
	}
	e := entry{Key: keyOf(attempt), Checks: checks}
	encoded, _ := json.Marshal(e)
	j.mu.Lock()
	defer j.mu.Unlock()
	j.verdicts[e.Key] = checks
	// The newline comes first, to end a line that a kill cut short. A failed write
	// costs only the time to mark this again.
	_, _ = j.file.Write(append([]byte("\n"), encoded...))
}
