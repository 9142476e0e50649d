package exercise

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/gatewayhost"
)

// Programmed returns the condition of a gateway whose Pods are rolled out.
// version is what the cache now holds, for every type.
func Programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	for _, t := range gatewayhost.Types {
		if a := answers[t]; a.Rejected == version && a.Reason != "" {
			return gatewayhost.Rejected(a.Reason)
		}
	}
	for _, t := range gatewayhost.Types {
		if answers[t].Accepted != version {
			return gatewayhost.Pending()
		}
	}
	return gatewayhost.Accepted()
}
