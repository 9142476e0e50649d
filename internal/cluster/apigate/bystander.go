package apigate

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Bystander names a label, an annotation, a container or a variable that stands for
// someone else's. The gate notes a write of the controller's that removes one.
const Bystander = "bystander"

// Erasure is such a write.
type Erasure struct {
	// Write is its verb, resource and name, and Fields is what it removed.
	Write  string
	Fields []string
}

// Erased returns the first Erasure, or nil.
func (g *Gate) Erased() (erasure *Erasure) {
	g.store.Locked(func() { erasure = g.erased })
	return erasure
}

// noteErasure is called under the store's lock, for a write that was accepted.
func (g *Gate) noteErasure(x *exchange, reply *unstructured.Unstructured) {
	if g.erased != nil || x.actor != Controller || x.before == nil || x.dryRun {
		return
	}
	kept := bystanders(reply)
	if lost := slices.DeleteFunc(bystanders(x.before), func(field string) bool { return slices.Contains(kept, field) }); len(lost) > 0 {
		g.erased = &Erasure{Write: x.verb + " " + x.resource.Resource + "/" + x.subject(), Fields: lost}
	}
}

func bystanders(object *unstructured.Unstructured) (fields []string) {
	if _, found := object.GetLabels()[Bystander]; found {
		fields = append(fields, "metadata.labels."+Bystander)
	}
	if _, found := object.GetAnnotations()[Bystander]; found {
		fields = append(fields, "metadata.annotations."+Bystander)
	}
	for _, container := range mapsAt(object.Object, "spec", "template", "spec", "containers") {
		if container["name"] == Bystander {
			fields = append(fields, "containers."+Bystander)
		}
		if slices.ContainsFunc(mapsAt(container, "env"), func(variable map[string]any) bool { return variable["name"] == Bystander }) {
			fields = append(fields, "env."+Bystander)
		}
	}
	return fields
}

func mapsAt(object map[string]any, path ...string) (found []map[string]any) {
	value, _, _ := unstructured.NestedFieldNoCopy(object, path...)
	items, _ := value.([]any)
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok {
			found = append(found, fields)
		}
	}
	return found
}
