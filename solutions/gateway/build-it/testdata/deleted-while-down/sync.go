package exercise

import (
	"context"
	"crypto/sha256"
	"fmt"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/gatewayhost"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"strconv"
	"strings"
	"time"
)

func Sync(ctx context.Context, p *gatewayhost.Plane, key string) error {
	obj, exists, err := p.Instances.GetByKey(key)
	if err != nil {
		return err
	}
	if !exists {
		if _, err := p.Snapshots.GetSnapshot(key); err != nil {
			return nil // nothing to clean up
		}
		_, err = publish(ctx, p, key, "", nil)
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
	version, err := publish(ctx, p, key, instance.Annotations[gatewayhost.PolicyAnnotation], pods)
	if err != nil {
		return err
	}
	condition := verdict(version, p.Answers(key))
	if condition.Status == metav1.ConditionTrue && !gatewayhost.RolledOut(instance, pods) {
		condition = gatewayhost.Pending()
	}
	condition.ObservedGeneration = instance.Generation

	client := p.GatewayInstances(instance.Namespace)
	latest, err := client.Get(ctx, instance.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil || latest.UID != instance.UID || latest.Generation != instance.Generation {
		return err
	}
	latest.Status.ObservedGeneration = instance.Generation
	if meta.SetStatusCondition(&latest.Status.Conditions, condition) {
		_, err = client.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	}
	return err
}

// A version is a digest of the inputs, and then the moment when they were first seen.
func publish(ctx context.Context, p *gatewayhost.Plane, key, policy string, pods []*corev1.Pod) (string, error) {
	inputs := policy
	for _, pod := range pods {
		inputs += fmt.Sprintf("|%s %s", pod.UID, pod.Status.PodIP)
		for _, container := range pod.Spec.Containers {
			for _, port := range container.Ports {
				inputs += fmt.Sprintf(":%d", port.ContainerPort)
			}
		}
	}
	sum := sha256.Sum256([]byte(inputs))
	digest := fmt.Sprintf("%x", sum[:5])
	if current, err := p.Snapshots.GetSnapshot(key); err == nil {
		if held := current.GetVersion(gatewayhost.Types[0]); strings.HasPrefix(held, digest) {
			return held, nil
		}
	}
	version := digest + "." + strconv.FormatInt(time.Now().UnixNano(), 36)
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

func verdict(version string, answers gatewayhost.Answers) metav1.Condition {
	for _, typeURL := range gatewayhost.Types {
		if answer := answers[typeURL]; answer.Rejected == version {
			return gatewayhost.Rejected(answer.Reason)
		}
	}
	for _, typeURL := range gatewayhost.Types {
		if answers[typeURL].Accepted != version {
			return gatewayhost.Pending()
		}
	}
	return gatewayhost.Accepted()
}
