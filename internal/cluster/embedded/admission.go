package embedded

import (
	"context"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"

	"github.com/cplab/cplab/internal/base/i18n"
)

// refuseWebhooks keeps out a webhook configuration, which would look as if it were in force.
type refuseWebhooks struct{}

// Handles implements admission.Interface.
func (refuseWebhooks) Handles(operation admission.Operation) bool {
	return operation == admission.Create
}

// Validate implements admission.ValidationInterface.
func (refuseWebhooks) Validate(_ context.Context, request admission.Attributes, _ admission.ObjectInterfaces) error {
	if request.GetResource().Group != registration.Group {
		return nil
	}
	return admission.NewForbidden(request, i18n.Errorf("the embedded cluster calls no admission webhooks; start the lab with --cluster local"))
}

// newlyEstablished is how long the server delays each create under a new CRD, for the
// sake of other servers that this cluster does not have.
const newlyEstablished = 2 * time.Second

// backdateEstablished makes a CRD old enough, in the very write that establishes it.
type backdateEstablished struct{}

// Handles implements admission.Interface.
func (backdateEstablished) Handles(operation admission.Operation) bool {
	return operation == admission.Update
}

// Admit implements admission.MutationInterface.
func (backdateEstablished) Admit(_ context.Context, request admission.Attributes, _ admission.ObjectInterfaces) error {
	crd, isCRD := request.GetObject().(*apiextensions.CustomResourceDefinition)
	if !isCRD || request.GetSubresource() != "status" {
		return nil
	}
	established := apiextensions.FindCRDCondition(crd, apiextensions.Established)
	if established != nil && time.Since(established.LastTransitionTime.Time) < newlyEstablished {
		established.LastTransitionTime = metav1.NewTime(time.Now().Add(-newlyEstablished))
	}
	return nil
}
