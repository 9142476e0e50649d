package mirror

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// discover returns the built-in kinds. The custom ones are read from their CRDs, since discovery
// lags behind those and announces no change.
func discover(config *rest.Config) (map[string]state.Kind, error) {
	client, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	groups, lists, err := client.ServerGroupsAndResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, err
	}
	preferred := map[string]bool{}
	for _, group := range groups {
		preferred[group.PreferredVersion.GroupVersion] = true
	}
	kinds := map[string]state.Kind{}
	for _, list := range lists {
		version, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil || !scheme.Scheme.IsGroupRegistered(version.Group) && version.Group != CRDs.Group {
			continue
		}
		for _, resource := range list.APIResources {
			if strings.Contains(resource.Name, "/") || !slices.Contains(resource.Verbs, "watch") {
				continue
			}
			id := state.ResourceID(version.Group, resource.Name)
			versions := append(kinds[id].Versions, version.Version)
			if preferred[list.GroupVersion] {
				slices.Reverse(versions)
			}
			kinds[id] = state.Kind{
				Name: resource.Kind, Group: version.Group, Resource: resource.Name, Versions: versions,
				Aliases: resource.ShortNames, Namespaced: resource.Namespaced, Served: true,
			}
		}
	}
	return kinds, nil
}

func asCRD(u *unstructured.Unstructured) *apiextensionsv1.CustomResourceDefinition {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, crd) // the server has validated it
	return crd
}

// define observes the CRDs, and follows each one's kind while the server serves it.
func (m *Mirror) define(u *unstructured.Unstructured, gone bool) {
	crd, id := asCRD(u), u.GetName()
	if old, known := m.kinds[id]; known && !old.Custom {
		return
	}
	if m.catalogue = nil; gone {
		m.unfollow(id)
		delete(m.kinds, id)
		return
	}
	names := crd.Spec.Names
	kind := state.Kind{
		Name: names.Kind, Group: crd.Spec.Group, Resource: names.Plural, Aliases: append([]string{names.Singular}, names.ShortNames...),
		Namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped, Custom: true,
	}
	for _, version := range crd.Spec.Versions {
		if !version.Served {
			continue
		}
		if version.Storage {
			kind.Storage = version.Name
		}
		if kind.Versions = append(kind.Versions, version.Name); len(kind.Versions) == 1 && version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
			_, kind.Observes = version.Schema.OpenAPIV3Schema.Properties["status"].Properties["observedGeneration"]
		}
	}
	kind.Served = len(kind.Versions) > 0 && apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established)
	m.kinds[id] = kind
	m.follow(id)
}

// establishing says which CRD the server is about to establish, or returns "".
// That write is the server's own and passes no gate, so CatchUp does not cover it.
func (m *Mirror) establishing() string {
	for id, o := range m.collections[CRDs.GroupResource().String()].objects {
		if m.collections[id] != nil || o.GetDeletionTimestamp() != nil {
			continue
		}
		crd := asCRD(o.Unstructured)
		established := apihelpers.FindCRDCondition(crd, apiextensionsv1.Established)
		if established == nil || established.Reason == "Installing" {
			return i18n.T("the lab has not yet listed %s", crd.Spec.Names.Plural)
		}
	}
	return ""
}

// Kinds returns the state's Kinds, without building a state.
func (m *Mirror) Kinds() (kinds map[string]state.Kind) {
	m.store.Locked(func() { kinds = m.describeKinds() })
	return kinds
}

func (m *Mirror) describeKinds() map[string]state.Kind {
	if m.catalogue != nil {
		return m.catalogue
	}
	m.catalogue = maps.Clone(m.kinds)
	for id, kind := range m.kinds {
		kind.Prefix = strings.ToLower(kind.Name)
		if meant := state.KindsNamed(m.kinds, kind.Prefix); len(meant) > 1 || meant[0].ID() != id {
			kind.Prefix += "." + kind.Group
		}
		if c := m.collections[id]; c != nil {
			kind.Watched, kind.Unreadable = c.synced, c.failure
		}
		m.catalogue[id] = kind
	}
	return m.catalogue
}
