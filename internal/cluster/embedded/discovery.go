package embedded

import (
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/tools/cache"
	"k8s.io/component-base/compatibility"
)

// releasedVersion gives /version a number that kubectl can parse. The library's
// own is a placeholder, which Kubernetes' release build fills in.
type releasedVersion struct{ compatibility.EffectiveVersion }

func (v releasedVersion) Info() *version.Info {
	info := v.EffectiveVersion.Info()
	info.GitVersion, info.GitCommit = fmt.Sprintf("v%s.%s.0+cplab", info.Major, info.Minor), ""
	return info
}

// listCustomGroups keeps the groups of CRDs in the older, unaggregated form of
// /apis, which in a whole cluster the aggregator does.
func listCustomGroups(server *apiserver.CustomResourceDefinitions) error {
	informer := server.Informers.Apiextensions().V1().CustomResourceDefinitions().Informer()
	groups := server.GenericAPIServer.DiscoveryGroupManager
	refresh := func(object any) {
		if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
			object = tombstone.Obj
		}
		name := object.(*apiextensionsv1.CustomResourceDefinition).Spec.Group
		if group := customGroup(name, informer.GetStore()); len(group.Versions) > 0 {
			groups.AddGroup(group)
		} else {
			groups.RemoveGroup(name)
		}
	}
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: refresh, DeleteFunc: refresh, UpdateFunc: func(_, object any) { refresh(object) },
	})
	return err
}

func customGroup(name string, crds cache.Store) metav1.APIGroup {
	var served []string
	for _, object := range crds.List() {
		crd := object.(*apiextensionsv1.CustomResourceDefinition)
		for _, v := range crd.Spec.Versions {
			if v.Served && crd.Spec.Group == name && apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
				served = append(served, v.Name)
			}
		}
	}
	slices.SortFunc(served, func(a, b string) int { return version.CompareKubeAwareVersionStrings(b, a) })
	group := metav1.APIGroup{Name: name}
	for _, v := range slices.Compact(served) {
		group.Versions = append(group.Versions, metav1.GroupVersionForDiscovery{GroupVersion: name + "/" + v, Version: v})
		group.PreferredVersion = group.Versions[0]
	}
	return group
}
