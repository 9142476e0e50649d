// Task: this control plane works on a quiet day. Finish it. Whatever happens, a
// gateway's client must end up with just its ready Pods, and the condition
// Programmed must say whether it has them. A deleted gateway has no endpoints.
//
// 任务：这个控制平面在风平浪静时能工作，请把它写完。无论发生什么，网关的客户端
// 最终都必须恰好拿到它已就绪的 Pod，Programmed 这个 condition 必须如实反映这一点。
// 已删除的网关没有任何 endpoint。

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
