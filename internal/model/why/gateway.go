package why

import (
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// Lag says where a gateway is behind, or returns "" if it is not.
func Lag(g state.Gateway) string {
	switch g.Behind {
	case state.BehindDeployment:
		return i18n.T("the spec has not reached the Deployment")
	case state.BehindSnapshot:
		return i18n.T("the snapshot does not list the running Pods")
	case state.BehindRejected:
		return i18n.T("the client has rejected the snapshot")
	case state.BehindClient:
		return i18n.T("the client has not ACKed the snapshot")
	case state.BehindStatus:
		return i18n.T("the client has it all, and status does not say so")
	}
	return ""
}
