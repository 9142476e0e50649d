package mirror

import (
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func asCRD(o *object) *apiextensionsv1.CustomResourceDefinition {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, crd) // the server has validated it
	return crd
}

// followCustom starts watching a custom resource once the server serves it.
func (m *Mirror) followCustom(o *object) {
	crd := asCRD(o)
	if m.collections[crd.Spec.Names.Plural] != nil || !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
		return
	}
	for _, version := range crd.Spec.Versions {
		if version.Served {
			resource := schema.GroupVersionResource{Group: crd.Spec.Group, Version: version.Name, Resource: crd.Spec.Names.Plural}
			m.follow(resource, crd.Spec.Scope == apiextensionsv1.NamespaceScoped)
			return
		}
	}
}

func (m *Mirror) unfollowCustom(o *object) {
	crd := asCRD(o)
	if c := m.collections[crd.Spec.Names.Plural]; c != nil && c.resource.Group == crd.Spec.Group {
		c.stop()
		delete(m.collections, crd.Spec.Names.Plural)
	}
}
