package exercise

import (
	"github.com/cplab/cplab/lab/gatewayhost"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func Programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	for _, t := range gatewayhost.Types {
		if answers[t].Rejected == version {
			return gatewayhost.Rejected(answers[t].Reason)
		}
		if answers[t].Accepted != version {
			return gatewayhost.Pending()
		}
	}
	return gatewayhost.Accepted()
}
