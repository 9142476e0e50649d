package exercise

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/gatewayhost"
	"github.com/cplab/cplab/lab/xdshost"
)

func Sync(ctx context.Context, p *gatewayhost.Plane, key string) error {
	obj, exists, _ := p.Instances.GetByKey(key) // an informer's store never returns an error
	if !exists {
		_, err := publish(ctx, p, key, "", nil)
		return err
	}
	instance := obj.(*api.GatewayInstance).DeepCopy()
	if err := p.ApplyDeployment(ctx, instance); err != nil {
		return fmt.Errorf("apply the Deployment: %w", err)
	}

	pods, err := p.ReadyPods(instance)
	if err != nil {
		return err
	}
	pods = pods[:min(len(pods), 2)]
	version, err := publish(ctx, p, key, instance.Annotations[gatewayhost.PolicyAnnotation], pods)
	if err != nil {
		return fmt.Errorf("publish: %w", err)
	}

	condition := programmed(version, p.Answers(key))
	if condition.Status == metav1.ConditionTrue && !gatewayhost.RolledOut(instance, pods) {
		condition = gatewayhost.Pending()
	}
	condition.ObservedGeneration, instance.Status.ObservedGeneration = instance.Generation, instance.Generation
	if !meta.SetStatusCondition(&instance.Status.Conditions, condition) {
		return nil
	}
	_, err = p.GatewayInstances(instance.Namespace).UpdateStatus(ctx, instance, metav1.UpdateOptions{})
	return err
}

func publish(ctx context.Context, p *gatewayhost.Plane, key, policy string, pods []*corev1.Pod) (version string, err error) {
	resources, err := gatewayhost.Resources(policy, pods)
	if err != nil {
		return "", err
	}
	version = rand.Text()[:8]
	if current, err := p.Snapshots.GetSnapshot(key); err == nil && holds(current, resources) {
		version = current.GetVersion(gatewayhost.Types[0])
	}
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return "", err
	}
	return version, p.Snapshots.SetSnapshot(ctx, key, snapshot)
}

func holds(snapshot cache.ResourceSnapshot, resources xdshost.Resources) bool {
	for typeURL, wanted := range resources {
		if !proto.Equal(snapshot.GetResources(typeURL)[gatewayhost.Name], wanted[0]) {
			return false
		}
	}
	return true
}

func programmed(version string, answers gatewayhost.Answers) metav1.Condition {
	condition := gatewayhost.Accepted()
	for _, typeURL := range gatewayhost.Types {
		switch answer := answers[typeURL]; {
		case answer.Rejected == version:
			return gatewayhost.Rejected(answer.Reason)
		case answer.Accepted != version:
			condition = gatewayhost.Pending()
		}
	}
	return condition
}
