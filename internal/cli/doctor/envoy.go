package doctor

import (
	"context"

	"github.com/cplab/cplab/internal/base/i18n"
)

// checkEnvoy never fails, since the course can do without one.
func (m Machine) checkEnvoy(ctx context.Context) Check {
	ctx, cancel := withPatience(ctx)
	defer cancel()
	path, version, err := m.Envoy(ctx)
	if err == nil {
		return passed(i18n.T("%s is Envoy %s, so --envoy can be used", path, version))
	}
	return warning(err.Error(), i18n.T("No graded check needs one. Official builds: https://www.envoyproxy.io/docs/envoy/latest/start/install\nPut it on PATH as envoy, or name it in CPLAB_ENVOY."))
}
