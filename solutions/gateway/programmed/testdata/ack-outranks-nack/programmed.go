package exercise

import (
	"github.com/cplab/cplab/lab/gatewayhost"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func Programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	for _, typeURL := range gatewayhost.Types {
		if answer := answers[typeURL]; answer.Rejected == version && answer.Accepted != version {
			return gatewayhost.Rejected(answer.Reason)
		}
	}
	for _, typeURL := range gatewayhost.Types {
		if answers[typeURL].Accepted != version {
			return gatewayhost.Pending()
		}
	}
	return gatewayhost.Accepted()
}
