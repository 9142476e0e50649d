// Task: status says Programmed while the client has rejected the configuration.
// Mend Programmed. It returns Rejected, with the client's reason, as soon as any
// type has refused version; Accepted once every type has ACKed version; and
// otherwise Pending.
//
// 任务：客户端已经拒绝了配置，status 却仍说 Programmed。请修好 Programmed：
// 只要有一种类型拒绝了 version，就返回 Rejected，并带上客户端给出的原因；每种类型
// 都 ACK 了 version，才返回 Accepted；其余情况返回 Pending。

package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/gatewayhost"
)

// Programmed returns the condition of a gateway whose Pods are rolled out.
// version is what the cache now holds, for every type.
func Programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	// Endpoints are the last thing that a client asks for.
	if answers[resource.EndpointType].Accepted == version {
		return gatewayhost.Accepted()
	}
	return gatewayhost.Pending()
}
