package mirror

import (
	"maps"
	"slices"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
)

// object is one version of an object. It is never modified.
type object struct {
	*unstructured.Unstructured
	key   string
	whole func() state.Object
}

func newObject(u *unstructured.Unstructured) *object {
	managed := u.GetManagedFields()
	u.SetManagedFields(nil)
	secret.Strip(u)
	return &object{Unstructured: u, key: cache.MetaObjectToName(u).String(), whole: sync.OnceValue(func() state.Object {
		described := outline(u)
		described.Body, _ = structpb.NewStruct(u.Object) // it came from JSON
		described.Writers = writersOf(managed)
		return described
	})}
}

// outline is what is cheap to say of an object. Its status may hold anything; what does not fit stays zero.
func outline(u *unstructured.Unstructured) state.Object {
	described := state.Object{
		Kind: u.GetKind(), Namespace: u.GetNamespace(), Name: u.GetName(), UID: string(u.GetUID()),
		ResourceVersion: u.GetResourceVersion(), Generation: u.GetGeneration(), Labels: u.GetLabels(),
		Annotations: u.GetAnnotations(), Deleting: u.GetDeletionTimestamp() != nil, Finalizers: u.GetFinalizers(),
		Conditions: map[string]state.Condition{},
	}
	status, _ := u.Object["status"].(map[string]any)
	described.ObservedGeneration, _ = status["observedGeneration"].(int64)
	conditions, _ := status["conditions"].([]any)
	for _, item := range conditions {
		fields, _ := item.(map[string]any)
		text := func(name string) string {
			value, _ := fields[name].(string)
			return value
		}
		if observed, _ := fields["observedGeneration"].(int64); text("type") != "" {
			described.Conditions[text("type")] = state.Condition{Status: text("status"), ObservedGeneration: observed, Reason: text("reason"), Message: text("message")}
		}
	}
	return described
}

// stateKey is the object's key in the state's Objects.
func (o *object) stateKey(kind state.Kind) string { return kind.Prefix + "/" + state.ShortKey(o.key) }

// frozen is a collection at one moment.
type frozen struct {
	objects map[string]*object
	keys    []string // sorted
}

// snapshot is the mirror at one moment. It can be read without the lock.
type snapshot struct {
	kinds       map[string]state.Kind
	collections map[string]*frozen
}

// describe returns a sample of each kind's objects, or all of them.
func (v snapshot) describe(all bool) map[string]state.Object {
	objects := map[string]state.Object{}
	for id, c := range v.collections {
		for i, key := range c.keys {
			var described state.Object
			o := c.objects[key]
			if i < state.SampleSize {
				described = o.whole()
			} else if all {
				described = outline(o.Unstructured)
			} else {
				break
			}
			described.Resource, described.Owners = id, v.resolveOwners(o)
			objects[o.stateKey(v.kinds[id])] = described
		}
	}
	return objects
}

// Fill writes the kinds and the objects into the cluster's share of the state.
func (m *Mirror) Fill(s *state.State) {
	now := snapshot{kinds: m.describeKinds(), collections: map[string]*frozen{}}
	s.Kinds, s.Counts = now.kinds, map[string]int{}
	for id, c := range m.collections {
		if c.frozen == nil {
			c.frozen = &frozen{objects: maps.Clone(c.objects), keys: slices.Sorted(maps.Keys(c.objects))}
		}
		if now.collections[id] = c.frozen; len(c.objects) > 0 {
			s.Counts[now.kinds[id].Prefix] = len(c.objects)
		}
	}
	s.Objects = now.describe(false)
	s.SetEvery(func() map[string]state.Object { return now.describe(true) })
}
