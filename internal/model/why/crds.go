package why

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

const (
	crdKind = "CustomResourceDefinition"
	// crdCleanup is the server's own finalizer. Taking it off would strand the CRD's objects in etcd.
	crdCleanup = "customresourcecleanup.apiextensions.k8s.io"
)

func unreadable(kind state.Kind) Finding {
	return Finding{
		ID: "unreadable", Cause: i18n.T("the server cannot read the objects of %s", kind.ID()), Evidence: kind.Unreadable,
		Repair: i18n.T("mend what the error names. If that is a conversion webhook, start it, or run: object patch crd/%s spec.conversion=null", kind.ID()),
	}
}

func (c cluster) explainCRD(key string, crd state.Object) (findings []Finding) {
	kind, known := c.Kinds[crd.Name]
	for _, name := range Ailing(crd.Conditions) {
		if condition := crd.Conditions[name]; name != "Established" || condition.Reason != "NotAccepted" { // which only repeats NamesAccepted
			findings = append(findings, conditionFinding(name, condition, i18n.T("mend what the condition reports, and apply the CRD again.")))
		}
	}
	if kind.Unreadable != "" {
		findings = append(findings, unreadable(kind))
	}
	switch {
	case crd.Deleting:
		return append(findings, c.explainTermination(key, crd)...)
	case known && len(kind.Versions) == 0:
		return append(findings, Finding{
			ID: "not-served", Cause: i18n.T("it serves no version"), Evidence: i18n.T("each of spec.versions has served: false."),
			Repair: i18n.T("set served: true on one, and apply the CRD again."),
		})
	case kind.Watched:
		return append(findings, inSync(i18n.T("it is established, no condition reports a fault, and its objects can be listed in %s.", kind.Versions[0])))
	}
	return findings
}

func (c cluster) explainTermination(key string, crd state.Object) (findings []Finding) {
	for _, remaining := range c.keys {
		if object := c.objects[remaining]; object.Resource == crd.Name && len(object.Finalizers) > 0 {
			findings = append(findings, Finding{
				ID: "instances-remain", Cause: i18n.T("it was deleted, and waits for %s", remaining),
				Evidence: i18n.T("the server removes a CRD after its last object, and that one has the finalizers: %s.", strings.Join(object.Finalizers, ", ")),
				Repair:   c.finalizerRepair(remaining, object),
			})
		}
	}
	others := slices.DeleteFunc(slices.Clone(crd.Finalizers), func(finalizer string) bool { return finalizer == crdCleanup })
	switch {
	case len(findings) > 0 || c.Kinds[crd.Name].Unreadable != "":
		return findings
	case len(others) > 0 && len(others) == len(crd.Finalizers):
		return c.explainDeletion(key, crd)
	}
	return []Finding{{
		ID: "terminating", Cause: i18n.T("it was deleted, and the server is removing its objects"),
		Evidence: i18n.T("none of them has a finalizer left."), Repair: i18n.T("none is needed; the server looks again every few seconds."),
	}}
}
