package apigate

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/cluster/objects"
)

// crdChangeLimit ends the wait for a server that has stopped establishing CRDs.
const crdChangeLimit = time.Minute

// redefines reports whether a successful write may have changed an existing CRD's spec.
func (x *exchange) redefines(reply *unstructured.Unstructured) bool {
	return x.resource == mirror.CRDs.GroupResource() && x.before != nil && x.before.GetGeneration() != reply.GetGeneration()
}

// awaitCRDChange returns once the server enforces every CRD as it has been written, with
// the resourceVersion of the last thing that awaitCRDChange itself did.
//
// The server takes up a changed CRD some time after its reply, and announces that
// nowhere. But one event handler does it, in order, and the same handler sets off
// the establishing of a new CRD. So when a throwaway CRD that was created after
// the change is established, the change is in effect.
func (g *Gate) awaitCRDChange(ctx context.Context) (resourceVersion string, err error) {
	// The throwaway must be deleted even if the writer leaves.
	ctx, cancel := patience.WithLimit(context.WithoutCancel(ctx), crdChangeLimit, context.DeadlineExceeded)
	defer cancel()
	marker, err := g.crds.Create(ctx, newMarker(), metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("create a marker CRD: %w", err)
	}
	_, unestablished := objects.AwaitCRD(ctx, g.crds, marker.ObjectMeta, func(_ watch.EventType, crd *apiextensionsv1.CustomResourceDefinition) bool {
		return apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established)
	})
	if err := errors.Join(unestablished, g.removeMarker(ctx, marker.Name)); err != nil {
		return "", fmt.Errorf("pass the marker CRD %s through the server: %w", marker.Name, err)
	}
	deleted, err := objects.AwaitCRD(ctx, g.crds, marker.ObjectMeta, func(event watch.EventType, _ *apiextensionsv1.CustomResourceDefinition) bool {
		return event == watch.Deleted
	})
	if err != nil {
		return "", err
	}
	return deleted.ResourceVersion, nil
}

// removeMarker lifts the finalizer itself, since a marker has no objects to clean up. The
// server's finalizer drops a CRD after a conflict, and may not look again for five minutes.
func (g *Gate) removeMarker(ctx context.Context, name string) error {
	if err := g.crds.Delete(ctx, name, metav1.DeleteOptions{}); err != nil {
		return err
	}
	_, err := g.crds.Patch(ctx, name, types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`), metav1.PatchOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// newMarker returns a CRD that serves nothing, so no client ever discovers it.
func newMarker() *apiextensionsv1.CustomResourceDefinition {
	group := strings.ToLower(rand.Text()) + ".cplab.dev"
	return &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: "cplabmarkers." + group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: group, Scope: apiextensionsv1.ClusterScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Plural: "cplabmarkers", Kind: "CplabMarker"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: "v1", Storage: true,
				Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object"}},
			}},
		},
	}
}
