package mirror

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/cplab/cplab/internal/model/state"
)

// resolveOwners looks each owner up as the garbage collector does: by kind and
// name in the dependent's own namespace, and then by comparing UIDs.
func (v snapshot) resolveOwners(dependent *object) []state.Owner {
	var owners []state.Owner
	for _, reference := range dependent.GetOwnerReferences() {
		owner := state.Owner{
			Kind: reference.Kind, Name: reference.Name, UID: string(reference.UID),
			Controller: reference.Controller != nil && *reference.Controller,
		}
		owner.Status = state.OwnerUnknown
		if kind, watched := v.kindOf(reference); watched {
			var found *object
			if found, owner.Status = v.collections[kind.ID()].findOwner(dependent.GetNamespace(), reference); found != nil {
				owner.Key = found.stateKey(kind)
			}
		}
		owners = append(owners, owner)
	}
	return owners
}

func (v snapshot) kindOf(reference metav1.OwnerReference) (_ state.Kind, watched bool) {
	wanted := schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind)
	for id := range v.collections {
		if kind := v.kinds[id]; kind.Name == wanted.Kind && kind.Group == wanted.Group {
			return kind, kind.Watched && kind.Unreadable == ""
		}
	}
	return state.Kind{}, false
}

func (c *frozen) findOwner(namespace string, reference metav1.OwnerReference) (_ *object, status string) {
	named := c.objects[strings.TrimPrefix(namespace+"/"+reference.Name, "/")]
	if named == nil {
		named = c.objects[reference.Name] // a cluster-scoped owner
	}
	if named != nil && named.GetUID() == reference.UID {
		return named, state.OwnerFound
	}
	for _, candidate := range c.objects {
		if candidate.GetUID() == reference.UID && candidate.GetNamespace() != namespace {
			return candidate, state.OwnerElsewhere
		}
	}
	if named != nil {
		return named, state.OwnerReplaced
	}
	return nil, state.OwnerGone
}
