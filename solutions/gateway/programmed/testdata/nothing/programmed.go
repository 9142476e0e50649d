package exercise

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/gatewayhost"
)

func Programmed(string, gatewayhost.Answers) metav1.Condition { return gatewayhost.Pending() }
