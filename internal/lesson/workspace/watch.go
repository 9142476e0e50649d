package workspace

import (
	"context"
	"path"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/cplab/cplab/internal/lesson/course"
)

const (
	// saveQuiet lets an editor finish a save, which may be a rename and a write.
	saveQuiet = 30 * time.Millisecond
	// rescan finds the saves that no notification reports, as on a network drive.
	rescan = time.Second
)

// Saves reports each lesson whose files or answers change, until ctx ends. It
// compares content, so a save that changes nothing is not reported.
func (w *Workspace) Saves(ctx context.Context, lessons []*course.Lesson) <-chan Save {
	// Folders are watched, not files: a file's watch is lost when it is renamed over.
	var notifications <-chan fsnotify.Event
	var failures <-chan error
	watch := func(string) {}
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		context.AfterFunc(ctx, func() { _ = watcher.Close() })
		watch = func(dir string) { _ = watcher.Add(w.Path(dir)) }
		watch(".")
		notifications, failures = watcher.Events, watcher.Errors
	}

	saves, known := make(chan Save), w.fingerprints(lessons, watch)
	go func() {
		defer close(saves)
		scan := time.NewTimer(rescan)
		defer scan.Stop()
		for {
			select {
			case <-notifications:
				scan.Reset(saveQuiet)
			case <-failures:
			case <-scan.C:
				latest := w.fingerprints(lessons, watch)
				for _, lesson := range lessons {
					if latest[lesson] == known[lesson] {
						continue
					}
					select {
					case saves <- Save{Lesson: lesson, Files: latest[lesson].files != known[lesson].files}:
					case <-ctx.Done():
					}
				}
				known = latest
				scan.Reset(rescan)
			case <-ctx.Done():
				return
			}
		}
	}()
	return saves
}

// Save is a change to what the learner has for a lesson.
type Save struct {
	Lesson *course.Lesson
	// Files is whether the exercise changed, and not only the answers.
	Files bool
}

type fingerprint struct{ files, answers string }

// fingerprints treats what it cannot read as empty. Whoever acts on the change
// reads it again, and reports the error. watch is given each folder that has a learner's file.
func (w *Workspace) fingerprints(lessons []*course.Lesson, watch func(dir string)) map[*course.Lesson]fingerprint {
	prints := map[*course.Lesson]fingerprint{}
	answers, _ := w.Answers()
	for _, lesson := range lessons {
		watch(lesson.Dir())
		files, _ := w.Files(lesson)
		for name := range files {
			watch(path.Join(lesson.Dir(), path.Dir(name)))
		}
		given := course.Files{}
		for question, choice := range answers[lesson.ID] {
			given[question] = []byte(choice)
		}
		prints[lesson] = fingerprint{files: files.Digest(), answers: given.Digest()}
	}
	return prints
}
