package exercise

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/gatewayhost"
	"github.com/cplab/cplab/lab/xdshost"
)

func Sync(ctx context.Context, p *gatewayhost.Plane, key string) error {
	obj, exists, err := p.Instances.GetByKey(key)
	if err != nil {
		return err
	}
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

var (
	started  = time.Now().UnixNano()
	contents = map[string]string{}
	changes  = map[string]int{}
)

func publish(ctx context.Context, p *gatewayhost.Plane, key, policy string, pods []*corev1.Pod) (version string, err error) {
	resources, err := gatewayhost.Resources(policy, pods)
	if err != nil {
		return "", err
	}
	if version, err = versionOf(resources); err != nil {
		return "", err
	}
	if contents[key] != version {
		contents[key] = version
		changes[key]++
	}
	version = fmt.Sprintf("%d-%d", started, changes[key])
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return "", err
	}
	return version, p.Snapshots.SetSnapshot(ctx, key, snapshot)
}

func versionOf(resources xdshost.Resources) (string, error) {
	digest := sha256.New()
	for _, typeURL := range gatewayhost.Types {
		for _, r := range resources[typeURL] {
			encoded, err := cache.MarshalResource(r)
			if err != nil {
				return "", err
			}
			digest.Write(encoded)
		}
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil)), nil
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
