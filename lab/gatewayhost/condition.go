package gatewayhost

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConditionProgrammed is true once the client has accepted a configuration that
// leads to the Pods of the condition's ObservedGeneration, and to no others.
const ConditionProgrammed = "Programmed"

// Accepted returns the condition of a gateway whose client has its configuration.
// Like Pending and Rejected, it leaves ObservedGeneration to the caller.
func Accepted() metav1.Condition {
	return condition(metav1.ConditionTrue, "Accepted", "The client has accepted the configuration.")
}

// Pending returns the condition of a gateway that waits for its Pods or its client.
func Pending() metav1.Condition {
	return condition(metav1.ConditionFalse, "Pending", "Waiting for the Pods, and then for the client's ACK.")
}

// Rejected returns the condition of a gateway whose client has refused its configuration.
func Rejected(reason string) metav1.Condition {
	return condition(metav1.ConditionFalse, "Rejected", reason)
}

func condition(status metav1.ConditionStatus, reason, message string) metav1.Condition {
	return metav1.Condition{Type: ConditionProgrammed, Status: status, Reason: reason, Message: message}
}
