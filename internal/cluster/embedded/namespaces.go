package embedded

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/client-go/discovery"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
)

// namespaceRules is the admission that keeps every object in a namespace that
// exists. A whole cluster empties a deleted namespace by a controller; here that
// happens before the deletion is let through.
type namespaceRules struct {
	*admission.Handler
	loopback *rest.Config
	core     corev1client.CoreV1Interface
}

func newNamespaceRules(loopback *rest.Config) (*namespaceRules, error) {
	client, err := corev1client.NewForConfig(loopback)
	return &namespaceRules{Handler: admission.NewHandler(admission.Create, admission.Delete), loopback: loopback, core: client}, err
}

// Validate implements admission.ValidationInterface.
func (n *namespaceRules) Validate(ctx context.Context, request admission.Attributes, _ admission.ObjectInterfaces) error {
	resource, deleting := request.GetResource().GroupResource(), request.GetOperation() == admission.Delete
	if resource != corev1.Resource("namespaces") {
		if namespace := request.GetNamespace(); !deleting && namespace != "" && namespace != metav1.NamespaceDefault {
			_, err := n.core.Namespaces().Get(ctx, namespace, metav1.GetOptions{})
			return err
		}
		return nil
	}
	switch {
	case deleting && request.GetName() == metav1.NamespaceDefault:
		return apierrors.NewForbidden(resource, request.GetName(), errors.New("this namespace may not be deleted"))
	case deleting && !request.IsDryRun() && request.GetName() != "":
		return n.empty(ctx, request.GetName())
	}
	return nil
}

func (n *namespaceRules) empty(ctx context.Context, namespace string) error {
	discoverer, err := discovery.NewDiscoveryClientForConfig(n.loopback)
	if err != nil {
		return err
	}
	client, err := metadata.NewForConfig(n.loopback)
	if err != nil {
		return err
	}
	lists, err := discoverer.ServerPreferredNamespacedResources()
	if err != nil {
		return err
	}
	resources, err := discovery.GroupVersionResources(lists)
	for resource := range resources {
		err = errors.Join(err, client.Resource(resource).Namespace(namespace).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}))
	}
	return err
}
