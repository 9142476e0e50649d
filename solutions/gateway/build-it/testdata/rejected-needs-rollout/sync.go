package exercise

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/gatewayhost"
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
		return err
	}
	pods, err := p.ReadyPods(instance)
	if err != nil {
		return err
	}
	version, err := publish(ctx, p, key, instance.Annotations[gatewayhost.PolicyAnnotation], pods)
	if err != nil {
		return err
	}
	c := gatewayhost.Pending()
	answers, acks := p.Answers(key), 0
	for _, t := range gatewayhost.Types {
		if a := answers[t]; a.Rejected == version && gatewayhost.RolledOut(instance, pods) {
			c = gatewayhost.Rejected(a.Reason)
		} else if a.Accepted == version {
			acks++
		}
	}
	if acks == len(gatewayhost.Types) && gatewayhost.RolledOut(instance, pods) {
		c = gatewayhost.Accepted()
	}
	c.ObservedGeneration = instance.Generation
	if !meta.SetStatusCondition(&instance.Status.Conditions, c) {
		return nil
	}
	_, err = p.GatewayInstances(instance.Namespace).UpdateStatus(ctx, instance, metav1.UpdateOptions{})
	return err
}

func publish(ctx context.Context, p *gatewayhost.Plane, key, policy string, pods []*corev1.Pod) (string, error) {
	text := policy
	for _, pod := range pods {
		text += fmt.Sprint(" ", pod.UID, pod.Status.PodIP)
	}
	version := fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:12]
	resources, err := gatewayhost.Resources(policy, pods)
	if err != nil {
		return "", err
	}
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return "", err
	}
	return version, p.Snapshots.SetSnapshot(ctx, key, snapshot)
}
