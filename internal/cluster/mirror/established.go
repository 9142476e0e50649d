package mirror

import (
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/cplab/cplab/internal/base/i18n"
)

// unfollowedCustom says which CRD the server is about to establish, or returns "".
// That write is the server's own and passes no gate, so CatchUp does not cover it.
func (m *Mirror) unfollowedCustom() string {
	for _, o := range m.collections[CRDs.Resource].objects {
		plural, _, _ := strings.Cut(o.GetName(), ".")
		if m.collections[plural] != nil || o.GetDeletionTimestamp() != nil {
			continue
		}
		if crd := asCRD(o); !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) && !apihelpers.IsCRDConditionFalse(crd, apiextensionsv1.NamesAccepted) {
			return i18n.T("the lab has not yet listed %s", plural)
		}
	}
	return ""
}
