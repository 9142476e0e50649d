package doctor

import (
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/local"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

// checkKubernetes fails only for a user who has chosen the local cluster, whose lessons could not start.
func (m Machine) checkKubernetes() Check {
	server, err := m.Kubernetes()
	switch {
	case err == nil:
		return passed(i18n.T("--cluster local will run %s", server))
	case m.Cluster == workspace.ClusterLocal:
		return failed(err.Error(), local.HowToGet()+" "+i18n.T("Or go back with: cplab --cluster embedded"))
	}
	return warning(err.Error(), i18n.T("No graded check needs it.")+" "+local.HowToGet())
}
