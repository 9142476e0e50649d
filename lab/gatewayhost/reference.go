package gatewayhost

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/xdshost"
)

// runner.WorkspaceFiles leaves this file out, so no other may name what it declares.
func init() {
	withDefaults = func(hooks Hooks) Hooks {
		if hooks.Programmed == nil {
			hooks.Programmed = programmed
		}
		if hooks.Sync == nil {
			hooks.Sync = reference{hooks.Programmed}.sync
		}
		return hooks
	}
}

// reference is the lab's own round. It remembers nothing from one to the next.
type reference struct {
	programmed func(version string, answers Answers) metav1.Condition
}

func (r reference) sync(ctx context.Context, p *Plane, key string) error {
	obj, exists, err := p.Instances.GetByKey(key)
	if err != nil {
		return err
	}
	if !exists {
		// ClearSnapshot would tell the client nothing, and would drop its watches.
		_, err := publish(ctx, p, key, "", nil)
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
	version, err := publish(ctx, p, key, instance.Annotations[PolicyAnnotation], pods)
	if err != nil {
		return err
	}
	condition := Pending()
	if RolledOut(instance, pods) {
		condition = r.programmed(version, p.Answers(key))
	}
	return report(ctx, p, instance, condition)
}

// publish keeps the version while the content stays, and otherwise takes one that has
// never been used. An old one would not reach a client that still reports it after a
// NACK, though that client may have applied part of what it rejected.
func publish(ctx context.Context, p *Plane, key, policy string, pods []*corev1.Pod) (version string, err error) {
	resources, err := Resources(policy, pods)
	if err != nil {
		return "", err
	}
	version = fmt.Sprintf("%08x", rand.Uint32())
	if current, err := p.Snapshots.GetSnapshot(key); err == nil && holds(current, resources) {
		version = current.GetVersion(Types[0])
	}
	snapshot, err := cache.NewSnapshot(version, resources)
	if err != nil {
		return "", err
	}
	return version, p.Snapshots.SetSnapshot(ctx, key, snapshot)
}

func holds(snapshot cache.ResourceSnapshot, resources xdshost.Resources) bool {
	for typeURL, wanted := range resources {
		if !proto.Equal(snapshot.GetResources(typeURL)[Name], wanted[0]) {
			return false
		}
	}
	return true
}

func programmed(version string, answers Answers) metav1.Condition {
	condition := Accepted()
	for _, typeURL := range Types {
		switch answer := answers[typeURL]; {
		case answer.Rejected == version:
			return Rejected(answer.Reason)
		case answer.Accepted != version:
			condition = Pending()
		}
	}
	return condition
}

// report writes nothing if the object has been replaced or its spec has changed:
// that change has queued a round of its own.
func report(ctx context.Context, p *Plane, instance *api.GatewayInstance, condition metav1.Condition) error {
	instances := p.GatewayInstances(instance.Namespace)
	latest, err := instances.Get(ctx, instance.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	if err != nil || latest.UID != instance.UID || latest.Generation != instance.Generation {
		return err
	}
	condition.ObservedGeneration, latest.Status.ObservedGeneration = instance.Generation, instance.Generation
	if meta.SetStatusCondition(&latest.Status.Conditions, condition) {
		_, err = instances.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	}
	return err
}
