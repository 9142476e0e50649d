// Package instances sets each GatewayInstance, the course's own kind, beside what its Deployment
// really holds. It adds to what the mirror says of any object.
package instances

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
)

const (
	keptSpecs   = 100
	deployments = "deployments.apps"
)

var resource = api.Resource.GroupResource()

// Tracker follows the instances in a mirror. The store's lock guards its fields.
type Tracker struct {
	store   *state.Store
	mirror  *mirror.Mirror
	specs   map[types.UID][]spec               // each instance's latest generations
	applied map[types.UID]func() state.Applied // by Deployment, read at most once for each change
	waiters []string
}

// Track starts following.
func Track(store *state.Store, server *mirror.Mirror) *Tracker {
	t := &Tracker{store: store, mirror: server, specs: map[types.UID][]spec{}, applied: map[types.UID]func() state.Applied{}}
	store.Locked(func() {
		server.Observe(resource.String(), func(instance *unstructured.Unstructured, gone bool) {
			if t.rememberSpec(instance); gone {
				delete(t.specs, instance.GetUID())
			}
		})
		server.Observe(deployments, func(deployment *unstructured.Unstructured, gone bool) {
			if t.applied[deployment.GetUID()] = sync.OnceValue(func() state.Applied { return deployed(deployment) }); gone {
				delete(t.applied, deployment.GetUID())
			}
		})
	})
	return t
}

// CatchUp returns once the mirror has an instance that a controller is about to see. The mirror's
// watches keep no order among them, so it could otherwise have the Deployment for a spec before the
// spec, and take that Deployment for one of no generation.
func (t *Tracker) CatchUp(ctx context.Context, shown schema.GroupResource, object *unstructured.Unstructured) {
	if shown == resource {
		t.mirror.CatchUp(ctx, shown, object, false)
	}
}

// Fill describes the instances that are in the state's Objects, which must have been filled.
func (t *Tracker) Fill(s *state.State) {
	s.Instances = map[string]state.Instance{}
	for _, object := range s.Objects {
		if object.Resource == resource.String() {
			key := object.Namespace + "/" + object.Name
			if instance := t.mirror.Object(resource.String(), strings.TrimPrefix(key, "/")); instance != nil {
				s.Instances[state.Subject(object.Namespace, object.Name)] = t.describe(key, instance)
			}
		}
	}
}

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

func (t *Tracker) rememberSpec(instance *unstructured.Unstructured) {
	history, latest := t.specs[instance.GetUID()], specOf(instance)
	// A changed default alters what a generation asks for, with no write.
	if i := slices.IndexFunc(history, func(past spec) bool { return past.generation == latest.generation }); i >= 0 {
		history[i] = latest
	} else {
		t.specs[instance.GetUID()] = append(history[max(0, len(history)+1-keptSpecs):], latest)
	}
}

func statusOf(instance *unstructured.Unstructured) (status api.GatewayInstanceStatus) {
	if fields, ok := instance.Object["status"].(map[string]any); ok {
		// Status keeps unknown fields, so it may hold anything; what does not fit stays zero.
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &status)
	}
	return status
}

func (t *Tracker) describe(key string, instance *unstructured.Unstructured) state.Instance {
	wanted, status := specOf(instance), statusOf(instance)
	described := state.Instance{
		UID: string(instance.GetUID()), Generation: wanted.generation, Message: wanted.message, Replicas: wanted.replicas,
		ObservedGeneration: status.ObservedGeneration, Claimed: status.ObservedGeneration,
		HasReplicas: wanted.hasReplicas, Conditions: map[string]state.Condition{},
	}
	for _, past := range t.specs[instance.GetUID()] {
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
	deployment := t.mirror.Object(deployments, key)
	if deployment == nil {
		return described
	}
	applied := t.applied[deployment.GetUID()]()
	applied.Owned = metav1.IsControlledBy(deployment, instance)
	for _, past := range t.specs[instance.GetUID()] {
		if applied.Error == "" && past.message == applied.Message && (!past.hasReplicas || past.replicas == applied.Replicas) {
			applied.Generation = past.generation
		}
	}
	described.Applied = applied
	return described
}

// AddWaiter plays someone who waits for a rollout, as kubectl rollout status does:
// until an instance's observedGeneration has reached its generation.
func (t *Tracker) AddWaiter(key string) {
	t.store.Record(func(emit state.Emit) {
		t.waiters = append(t.waiters, key)
		t.wakeWaiters(emit)
	})
}

// Written tells the waiters of a write that the mirror has seen. They are not told by its
// watch event, so that the write comes first on the timeline.
func (t *Tracker) Written(written schema.GroupResource) {
	if written == resource {
		t.store.Record(t.wakeWaiters)
	}
}

func (t *Tracker) wakeWaiters(emit state.Emit) {
	t.waiters = slices.DeleteFunc(t.waiters, func(key string) bool {
		stored := t.mirror.Object(resource.String(), key)
		if stored == nil {
			return false
		}
		instance := t.describe(key, stored)
		if instance.ObservedGeneration < instance.Generation {
			return false
		}
		emit(state.Event{
			Source: state.SourceAPI, Kind: "told", Actor: "waiter", Type: resource.Resource, Subject: state.ShortKey(key),
			Version: fmt.Sprint(instance.Generation), Failed: instance.Applied.Generation < instance.Generation,
			Message: i18n.Say("generation %s of %s is rolled out", fmt.Sprint(instance.Generation), state.ShortKey(key)),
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
