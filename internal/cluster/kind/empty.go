package kind

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"

	"github.com/cplab/cplab/internal/base/i18n"
)

const emptyLimit = time.Minute

var (
	crds = apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions")

	systemNamespaces = []string{metav1.NamespaceSystem, metav1.NamespacePublic, "kube-node-lease", "local-path-storage"}

	// furniture names what a new cluster has in the default namespace, by resource.
	furniture = map[string]string{
		"services": "kubernetes", "endpoints": "kubernetes", "endpointslices": "kubernetes",
		"serviceaccounts": "default", "configmaps": "kube-root-ca.crt",
	}
)

// empty removes whatever earlier labs left, finalizers or not: namespaces and their
// objects, CRDs and their objects, and admission rules. It goes round until it
// finds nothing, since Kubernetes' controllers replace what their owners still want.
func (c *Cluster) empty(ctx context.Context) error {
	client, err := metadata.NewForConfig(c.config)
	if err != nil {
		return err
	}
	var obstacle error
	err = wait.PollUntilContextTimeout(ctx, pollGap/5, emptyLimit, true, func(ctx context.Context) (bool, error) {
		err := c.emptyOnce(ctx, client)
		// A round that the limit cut short would hide what was in the way.
		if err == nil || ctx.Err() == nil {
			obstacle = err
		}
		return err == nil, nil
	})
	return errors.Join(obstacle, err)
}

// emptyOnce returns nil only if there was nothing to remove.
func (c *Cluster) emptyOnce(ctx context.Context, client metadata.Interface) error {
	resources, err := c.removable(ctx, client)
	if err != nil {
		return err
	}
	namespaces, err := c.core.Namespaces().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	var problems []error
	for _, namespace := range namespaces.Items {
		// Nothing can be created in a namespace that is terminating.
		if added(namespace.Name) && namespace.DeletionTimestamp == nil {
			problems = append(problems, c.core.Namespaces().Delete(ctx, namespace.Name, metav1.DeleteOptions{}), remains("namespaces"))
		}
	}
	var group errgroup.Group
	group.SetLimit(8)
	for _, resource := range resources {
		group.Go(func() error { return removeAll(ctx, client, resource, nil) })
	}
	problems = append(problems, group.Wait())
	if err := errors.Join(problems...); err != nil {
		return err
	}

	for _, namespace := range namespaces.Items {
		// It is empty, which Kubernetes' own controller would take five seconds to see.
		if added(namespace.Name) {
			namespace.Finalizers, namespace.Spec.Finalizers = nil, nil
			_, err := c.core.Namespaces().Finalize(ctx, &namespace, metav1.UpdateOptions{})
			problems = append(problems, err, remains("namespaces"))
		}
	}
	return errors.Join(append(problems, removeAll(ctx, client, crds, resources))...)
}

func added(namespace string) bool {
	return namespace != metav1.NamespaceDefault && !slices.Contains(systemNamespaces, namespace)
}

func remains(resource string) error { return i18n.Errorf("some %s remain", resource) }

// removable lists the resources whose objects a lab may have made.
func (c *Cluster) removable(ctx context.Context, client metadata.Interface) ([]schema.GroupVersionResource, error) {
	defined, err := client.Resource(crds).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	discoverer, err := discovery.NewDiscoveryClientForConfig(c.config)
	if err != nil {
		return nil, err
	}
	lists, err := discoverer.ServerPreferredResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, err
	}
	var resources []schema.GroupVersionResource
	// A CRD that is terminating no longer lists patch among its verbs, but still allows it.
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, lists) {
		version, _ := schema.ParseGroupVersion(list.GroupVersion) // the server wrote it
		for _, served := range list.APIResources {
			resource := version.WithResource(served.Name)
			custom := slices.ContainsFunc(defined.Items, func(crd metav1.PartialObjectMetadata) bool { return crd.Name == resource.GroupResource().String() })
			// Events are a log, which expires by itself.
			if served.Namespaced && served.Name != "events" || custom || version.Group == "admissionregistration.k8s.io" {
				resources = append(resources, resource)
			}
		}
	}
	return resources, nil
}

// removeAll returns nil only if the resource had no object to remove. emptied are the
// resources that are known to have none.
func removeAll(ctx context.Context, client metadata.Interface, resource schema.GroupVersionResource, emptied []schema.GroupVersionResource) error {
	list, err := client.Resource(resource).List(ctx, metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		return nil // its CRD has gone
	}
	if err != nil {
		return err
	}
	var outcome error
	for _, object := range list.Items {
		if slices.Contains(systemNamespaces, object.Namespace) || object.Namespace == metav1.NamespaceDefault && object.Name == furniture[resource.Resource] {
			continue
		}
		if outcome = remains(resource.Resource); needsServerCleanup(object, emptied) {
			continue
		}
		if err := removeOne(ctx, client.Resource(resource).Namespace(object.Namespace), object); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
	}
	return outcome
}

// needsServerCleanup reports whether a terminating CRD may still have objects, which without
// its finalizer would stay in etcd and return with it. No other CRD is left to the server,
// whose finalizer drops one after a conflict, and may not look again for five minutes.
func needsServerCleanup(crd metav1.PartialObjectMetadata, emptied []schema.GroupVersionResource) bool {
	return crd.DeletionTimestamp != nil && slices.Equal(crd.Finalizers, []string{apiextensionsv1.CustomResourceCleanupFinalizer}) &&
		!slices.ContainsFunc(emptied, func(resource schema.GroupVersionResource) bool { return resource.GroupResource().String() == crd.Name })
}

func removeOne(ctx context.Context, objects metadata.ResourceInterface, object metav1.PartialObjectMetadata) error {
	if len(object.Finalizers) > 0 {
		if _, err := objects.Patch(ctx, object.Name, types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`), metav1.PatchOptions{}); err != nil {
			return err
		}
	}
	return objects.Delete(ctx, object.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), PropagationPolicy: new(metav1.DeletePropagationBackground)})
}
