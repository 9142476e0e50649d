package mirror

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
)

const (
	instancesResource = "gatewayinstances"
	keptSpecs         = 100
)

// spec is what one generation of a GatewayInstance asked for.
type spec struct {
	generation  int64
	message     string
	replicas    int64
	hasReplicas bool
}

func specOf(instance *unstructured.Unstructured) spec {
	message, _, _ := unstructured.NestedString(instance.Object, "spec", "message")
	replicas, hasReplicas, _ := unstructured.NestedInt64(instance.Object, "spec", "replicas")
	return spec{generation: instance.GetGeneration(), message: message, replicas: replicas, hasReplicas: hasReplicas}
}

func (m *Mirror) rememberSpec(instance *object) {
	history, latest := m.specs[instance.GetUID()], specOf(instance.Unstructured)
	if !slices.Contains(history, latest) {
		m.specs[instance.GetUID()] = append(history[max(0, len(history)+1-keptSpecs):], latest)
	}
}

func statusOf(instance *unstructured.Unstructured) (status api.GatewayInstanceStatus) {
	if fields, ok := instance.Object["status"].(map[string]any); ok {
		// Status keeps unknown fields, so it may hold anything; what does not fit stays zero.
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &status)
	}
	return status
}

func (m *Mirror) describeInstance(instance *object) state.Instance {
	wanted, status := specOf(instance.Unstructured), statusOf(instance.Unstructured)
	described := state.Instance{
		UID: string(instance.GetUID()), Generation: wanted.generation, Message: wanted.message, Replicas: wanted.replicas,
		ObservedGeneration: status.ObservedGeneration, Claimed: status.ObservedGeneration,
		HasReplicas: wanted.hasReplicas, Conditions: map[string]state.Condition{},
	}
	for _, past := range m.specs[instance.GetUID()] {
		described.Specs = append(described.Specs, state.Spec{Generation: past.generation, Message: past.message, Replicas: past.replicas, HasReplicas: past.hasReplicas})
	}
	for _, condition := range status.Conditions {
		described.Conditions[condition.Type] = state.Condition{
			Status: string(condition.Status), ObservedGeneration: condition.ObservedGeneration, Reason: condition.Reason, Message: condition.Message,
		}
		if condition.Status == metav1.ConditionTrue {
			described.Claimed = max(described.Claimed, condition.ObservedGeneration)
		}
	}
	deployment := m.collections["deployments"].objects[instance.key]
	if deployment == nil {
		return described
	}
	applied := deployment.deployed()
	applied.Owned = metav1.IsControlledBy(deployment, instance)
	for _, past := range m.specs[instance.GetUID()] {
		if applied.Error == "" && past.message == applied.Message && (!past.hasReplicas || past.replicas == applied.Replicas) {
			applied.Generation = past.generation
		}
	}
	described.Applied = applied
	return described
}

// AddWaiter plays someone who waits for a rollout, as kubectl rollout status does:
// until an instance's observedGeneration has reached its generation.
func (m *Mirror) AddWaiter(key string) {
	m.store.Record(func(emit state.Emit) {
		m.waiters = append(m.waiters, key)
		m.wakeWaiters(emit)
	})
}

func (m *Mirror) wakeWaiters(emit state.Emit) {
	instances := m.collections[instancesResource]
	m.waiters = slices.DeleteFunc(m.waiters, func(key string) bool {
		if instances == nil || instances.objects[key] == nil {
			return false
		}
		instance := m.describeInstance(instances.objects[key])
		if instance.ObservedGeneration < instance.Generation {
			return false
		}
		emit(state.Event{
			Source: state.SourceAPI, Kind: "told", Actor: "waiter", Type: instancesResource, Subject: shortKey(key),
			Version: fmt.Sprint(instance.Generation), Failed: instance.Applied.Generation < instance.Generation,
			Message: i18n.Say("generation %s of %s is rolled out", fmt.Sprint(instance.Generation), shortKey(key)),
		}, nil)
		return true
	})
}

// Gist says in a few words what matters of an object that was read or written.
func Gist(object *unstructured.Unstructured, subresource string) i18n.Message {
	switch kind := object.GetKind(); {
	case kind == api.Kind.Kind && subresource == "status":
		return i18n.Verbatim(fmt.Sprintf("observed = %d", statusOf(object).ObservedGeneration))
	case kind == api.Kind.Kind && object.GetDeletionTimestamp() != nil:
		return i18n.Say("gen %s, deleting, finalizers: %s", fmt.Sprint(object.GetGeneration()), fmt.Sprint(len(object.GetFinalizers())))
	case kind == api.Kind.Kind:
		return i18n.Verbatim(fmt.Sprintf("gen %d %q", object.GetGeneration(), specOf(object).message))
	case kind == "Deployment":
		if message := deployed(object).Message; message != "" {
			return i18n.Verbatim(fmt.Sprintf("%q", message))
		}
	case kind == "Pod":
		return i18n.Verbatim(metav1.FormatLabelSelector(&metav1.LabelSelector{MatchLabels: object.GetLabels()}))
	}
	return nil
}
