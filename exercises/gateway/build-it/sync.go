// Task: this control plane works on a quiet day. Finish it. Whatever happens, a
// gateway's client must end up with just its ready Pods and its policy, and the
// condition Programmed must say whether it has them: Accepted, Rejected or Pending.
// A deleted gateway has no endpoints. A round that finds the same spec, policy, Pods
// and answers as the last writes nothing and sends nothing.
//
// 任务：这个控制平面在风平浪静时能工作，请把它写完。无论发生什么，网关的客户端
// 最终都必须恰好拿到它已就绪的 Pod 和它的策略，Programmed 这个 condition 必须如实
// 反映：Accepted、Rejected 或 Pending。已删除的网关没有端点。如果某一轮看到的 spec、
// 策略、Pod 和答复都没变，就不写入也不发送任何东西。
//
// You may use / 可以使用：
//
//	gatewayhost.RolledOut(instance, pods) bool
//	p.Answers(key) gatewayhost.Answers // by type: Accepted, Rejected, Reason
//	gatewayhost.Types
//	gatewayhost.Accepted(), Pending(), Rejected(reason) // metav1.Condition
//	meta.SetStatusCondition(&instance.Status.Conditions, condition) (changed bool)
//	p.GatewayInstances(namespace).UpdateStatus(ctx, instance, metav1.UpdateOptions{})
//
//	meta    k8s.io/apimachinery/pkg/api/meta
//	metav1  k8s.io/apimachinery/pkg/apis/meta/v1

package exercise

import (
	"context"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/gatewayhost"
)

// Sync runs one round for key, which is also the node id of the gateway's client.
// If it returns an error, the round is retried. Rounds never overlap.
func Sync(ctx context.Context, p *gatewayhost.Plane, key string) error {
	obj, exists, err := p.Instances.GetByKey(key)
	if err != nil || !exists {
		return err
	}
	instance := obj.(*api.GatewayInstance)
	if err := p.ApplyDeployment(ctx, instance); err != nil {
		return fmt.Errorf("apply the Deployment: %w", err)
	}

	pods, err := p.ReadyPods(instance)
	if err != nil {
		return err
	}
	resources, err := gatewayhost.Resources(instance.Annotations[gatewayhost.PolicyAnnotation], pods)
	if err != nil {
		return err
	}
	snapshot, err := cache.NewSnapshot(fmt.Sprintf("gen-%d", instance.Generation), resources)
	if err != nil {
		return err
	}
	return p.Snapshots.SetSnapshot(ctx, key, snapshot)
}
