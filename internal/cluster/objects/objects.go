// Package objects makes the requests behind the lab's object commands, for any
// kind that the server has.
package objects

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/client-go/util/retry"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// Kind is a kind that the server serves.
type Kind struct {
	Resource      schema.GroupVersionResource
	Name          string // such as Deployment
	ShortNames    []string
	ClusterScoped bool
}

const crdKind = "CustomResourceDefinition"

func coreResource(plural string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Version: "v1", Resource: plural}
}

var builtIn = []Kind{
	{Resource: coreResource("pods"), Name: "Pod", ShortNames: []string{"po"}},
	{Resource: coreResource("services"), Name: "Service", ShortNames: []string{"svc"}},
	{Resource: coreResource("configmaps"), Name: "ConfigMap", ShortNames: []string{"cm"}},
	{Resource: coreResource("secrets"), Name: "Secret"},
	{Resource: coreResource("resourcequotas"), Name: "ResourceQuota", ShortNames: []string{"quota"}},
	{Resource: coreResource("namespaces"), Name: "Namespace", ShortNames: []string{"ns"}, ClusterScoped: true},
	{Resource: schema.GroupVersionResource{Group: "apps", Version: "v1", Resource: "deployments"}, Name: "Deployment", ShortNames: []string{"deploy"}},
	{Resource: apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"), Name: crdKind, ShortNames: []string{"crd"}, ClusterScoped: true},
}

// Client acts as one actor.
type Client struct {
	actor, direct dynamic.Interface
	crds          crdclient.CustomResourceDefinitionInterface
}

// NewClient returns a client that acts through actor. Its own look-ups go
// through direct, which keeps them off the timeline.
func NewClient(actor, direct *rest.Config) (*Client, error) {
	client, err := dynamic.NewForConfig(actor)
	if err != nil {
		return nil, err
	}
	reader, err := dynamic.NewForConfig(direct)
	if err != nil {
		return nil, err
	}
	extensions, err := crdclient.NewForConfig(direct)
	if err != nil {
		return nil, err
	}
	return &Client{actor: client, direct: reader, crds: extensions.CustomResourceDefinitions()}, nil
}

// Kind finds a kind by its name, its plural or a short name, in any case.
func (c *Client) Kind(ctx context.Context, name string) (Kind, error) {
	named := func(k Kind) bool {
		return strings.EqualFold(k.Name, name) || k.Resource.Resource == name || slices.Contains(k.ShortNames, name)
	}
	if i := slices.IndexFunc(builtIn, named); i >= 0 {
		return builtIn[i], nil
	}
	crds, err := c.crds.List(ctx, metav1.ListOptions{})
	if err != nil {
		return Kind{}, err
	}
	kinds := slices.Clone(builtIn)
	for _, crd := range crds.Items {
		version, _ := apihelpers.GetCRDStorageVersion(&crd)
		kinds = append(kinds, Kind{
			Resource: schema.GroupVersionResource{Group: crd.Spec.Group, Version: version, Resource: crd.Spec.Names.Plural},
			Name:     crd.Spec.Names.Kind, ShortNames: crd.Spec.Names.ShortNames, ClusterScoped: crd.Spec.Scope == apiextensionsv1.ClusterScoped,
		})
	}
	var known []string
	for _, kind := range kinds {
		if named(kind) {
			return kind, nil
		}
		known = append(known, strings.ToLower(kind.Name))
	}
	return Kind{}, fault.Unknown(i18n.T("kind"), name, known)
}

// In returns the client for a kind's objects in a namespace, which "" defaults.
func (c *Client) In(kind Kind, namespace string) dynamic.ResourceInterface {
	return scoped(c.actor, kind, namespace)
}

func scoped(client dynamic.Interface, kind Kind, namespace string) dynamic.ResourceInterface {
	if kind.ClusterScoped {
		return client.Resource(kind.Resource)
	}
	if namespace == "" {
		namespace = metav1.NamespaceDefault
	}
	return client.Resource(kind.Resource).Namespace(namespace)
}

// Apply creates object or changes it to match, by server-side apply. For a CRD it
// returns once objects of the new kind can be created.
func (c *Client) Apply(ctx context.Context, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	kind, err := c.Kind(ctx, object.GetKind())
	if err != nil {
		return nil, err
	}
	stored, err := c.In(kind, object.GetNamespace()).Apply(ctx, object.GetName(), object, metav1.ApplyOptions{FieldManager: Manager, Force: true})
	if err == nil && kind.Name == crdKind {
		err = c.establish(ctx, object.GetName())
	}
	return stored, err
}

func (c *Client) establish(ctx context.Context, name string) error {
	events, err := c.crds.Watch(ctx, metav1.SingleObject(metav1.ObjectMeta{Name: name}))
	if err != nil {
		return err
	}
	_, err = watchtools.UntilWithoutRetry(ctx, events, func(event watch.Event) (bool, error) {
		crd, ok := event.Object.(*apiextensionsv1.CustomResourceDefinition)
		if ok && apihelpers.IsCRDConditionFalse(crd, apiextensionsv1.NamesAccepted) {
			return false, fmt.Errorf("%s: %s", name, apihelpers.FindCRDCondition(crd, apiextensionsv1.NamesAccepted).Message)
		}
		return ok && apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established), nil
	})
	return err
}

// backdateLimit ends the wait for a CRD that will not be established.
const backdateLimit = 5 * time.Second

// Backdate makes a CRD that has just been created look a minute old. Kubernetes delays each create
// under a newly established one by two seconds, for the sake of servers that no lab's cluster has.
func (c *Client) Backdate(ctx context.Context, written *unstructured.Unstructured) error {
	if conditions, _, _ := unstructured.NestedSlice(written.Object, "status", "conditions"); len(conditions) > 0 {
		return nil // it is not new
	}
	ctx, cancel := context.WithTimeout(ctx, backdateLimit)
	defer cancel()
	if err := c.establish(ctx, written.GetName()); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		crd, err := c.crds.Get(ctx, written.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		if established := apihelpers.FindCRDCondition(crd, apiextensionsv1.Established); established != nil {
			established.LastTransitionTime = metav1.NewTime(time.Now().Add(-time.Minute))
		}
		_, err = c.crds.UpdateStatus(ctx, crd, metav1.UpdateOptions{})
		return err
	})
}
