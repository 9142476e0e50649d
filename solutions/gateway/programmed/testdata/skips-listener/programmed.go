package exercise

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/gatewayhost"
)

func Programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	condition := gatewayhost.Accepted()
	for _, typeURL := range gatewayhost.Types[1:] {
		switch answer := answers[typeURL]; {
		case answer.Rejected == version:
			return gatewayhost.Rejected(answer.Reason)
		case answer.Accepted != version:
			condition = gatewayhost.Pending()
		}
	}
	return condition
}
