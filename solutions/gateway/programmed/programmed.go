package exercise

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/gatewayhost"
)

// Programmed returns the condition of a gateway whose Pods are rolled out.
// version is what the cache now holds, for every type.
func Programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	condition := gatewayhost.Accepted()
	// Types, and not answers: a type that the client has not answered counts too.
	for _, typeURL := range gatewayhost.Types {
		switch answer := answers[typeURL]; {
		case answer.Rejected == version:
			// One NACK of this version settles it. A NACK of any other is history.
			return gatewayhost.Rejected(answer.Reason)
		case answer.Accepted != version:
			condition = gatewayhost.Pending()
		}
	}
	return condition
}
