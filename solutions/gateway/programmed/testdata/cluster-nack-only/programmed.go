package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/gatewayhost"
)

func Programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	condition := gatewayhost.Accepted()
	for _, typeURL := range gatewayhost.Types {
		switch answer := answers[typeURL]; {
		case typeURL == resource.ClusterType && answer.Rejected == version:
			return gatewayhost.Rejected(answer.Reason)
		case answer.Accepted != version:
			condition = gatewayhost.Pending()
		}
	}
	return condition
}
