package exercise

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/gatewayhost"
)

func Programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	accepted := 0
	for typeURL, answer := range answers {
		if answer.Rejected == version {
			return gatewayhost.Rejected(typeURL + ": " + answer.Reason)
		}
		if answer.Accepted == version {
			accepted++
		}
	}
	if accepted < len(gatewayhost.Types) {
		return gatewayhost.Pending()
	}
	return gatewayhost.Accepted()
}
