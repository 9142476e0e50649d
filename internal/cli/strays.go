package cli

import (
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/teaching/pack"
)

// nameStrayAnswers warns of the answers that would earn nothing. A file that cannot
// be read is left to whoever needs the answers.
func (a *app) nameStrayAnswers(w *workspace.Workspace) {
	if sheet, err := w.AnswerSheet(); err == nil {
		for _, stray := range sheet.Strays(a.course.Lessons(), a.knownLessons()) {
			a.warn(stray)
		}
	}
}

// knownLessons lists the lessons that an answer may be for, in view or not.
func (a *app) knownLessons() []string {
	ids := course.Source{Tree: a.files}.LessonIDs()
	if a.pack != nil {
		ids = append(a.pack.LessonIDs(), ids...)
	}
	if w, err := a.findWorkspace(); err == nil {
		for _, path := range w.Packs() {
			if kept, err := pack.Open(path); err == nil {
				ids = append(kept.LessonIDs(), ids...)
			}
		}
	}
	return ids
}
