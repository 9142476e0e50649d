package doctor

import (
	"errors"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

// checkWorkspace judges w, or the error that opening it gave.
func (m Machine) checkWorkspace(w *workspace.Workspace, unopened error) Check {
	if errors.Is(unopened, workspace.ErrNotFound) {
		return warning(i18n.T("there is none here"), i18n.T("Create one with cplab init DIR, or name yours with -C DIR."))
	}
	unreadable := unopened
	if unreadable == nil {
		_, unreadable = w.Answers()
	}
	if unreadable != nil {
		check := failed(unreadable.Error(), i18n.T("Mend that, or create another workspace with cplab init DIR, and copy your exercises/ into it."))
		check.fault = fault.Usage
		return check
	}
	if err := tryWriting(nearestExisting(w.Path(".cplab"))); err != nil {
		return failed(i18n.T("cannot write to %s: %v", w.Dir, err), i18n.T("Check its permissions and the free space."))
	}
	if m.Outdated(w) {
		return warning(i18n.T("the course has changed since %s got its files", w.Dir), i18n.T("Run cplab upgrade, which keeps your edits."))
	}
	return passed(w.Dir)
}
