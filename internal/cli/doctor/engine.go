package doctor

import (
	"context"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

// checkEngine fails only for a user who has chosen kind, whose lessons could not start.
func (m Machine) checkEngine(ctx context.Context) Check {
	ctx, cancel := withPatience(ctx)
	defer cancel()
	engine, err := m.Engine(ctx)
	if err == nil {
		return passed(i18n.T("%s answers, so --cluster kind can be used", engine))
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if m.Cluster == workspace.ClusterKind {
		return failed(err.Error(), i18n.T("You have chosen kind. Install or start Docker, nerdctl or Podman, or go back with: cplab --cluster embedded"))
	}
	return warning(err.Error(), i18n.T("No graded check needs one. For --cluster kind, install or start Docker, nerdctl or Podman."))
}
