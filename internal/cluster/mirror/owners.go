package mirror

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/cplab/cplab/internal/model/state"
)

// resolveOwners looks each owner up as the garbage collector does: by kind and
// name in the dependent's own namespace, and then by comparing UIDs.
func (m *Mirror) resolveOwners(dependent *object) []state.Owner {
	var owners []state.Owner
	for _, reference := range dependent.GetOwnerReferences() {
		owner := state.Owner{
			Kind: reference.Kind, Name: reference.Name, UID: string(reference.UID),
			Controller: reference.Controller != nil && *reference.Controller,
		}
		var found *object
		if found, owner.Status = m.findOwner(dependent.GetNamespace(), reference); found != nil {
			owner.Key = found.stateKey()
		}
		owners = append(owners, owner)
	}
	return owners
}

func (m *Mirror) findOwner(namespace string, reference metav1.OwnerReference) (_ *object, status string) {
	resource, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(reference.APIVersion, reference.Kind))
	c := m.collections[resource.Resource]
	if c == nil || !c.synced || c.resource.Group != resource.Group {
		return nil, state.OwnerUnknown
	}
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
