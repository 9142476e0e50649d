// Package objects makes the requests behind the lab's object commands, for any
// kind that the server has.
package objects

import (
	"cmp"
	"context"
	"fmt"
	"maps"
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
	"k8s.io/client-go/util/retry"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// Kind is a kind that the server serves.
type Kind struct {
	Resource      schema.GroupVersionResource
	Name          string // such as Deployment
	Prefix        string // of its objects' keys in the state
	ClusterScoped bool
}

const crdKind = "CustomResourceDefinition"

func newKind(kind state.Kind) Kind {
	resource := schema.GroupVersionResource{Group: kind.Group, Resource: kind.Resource}
	if len(kind.Versions) > 0 {
		resource.Version = cmp.Or(kind.Storage, kind.Versions[0])
	}
	return Kind{Resource: resource, Name: kind.Name, Prefix: kind.Prefix, ClusterScoped: !kind.Namespaced}
}

// Client acts as one actor.
type Client struct {
	actor, direct dynamic.Interface
	crds          crdclient.CustomResourceDefinitionInterface
	kinds         func() map[string]state.Kind
}

// NewClient returns a client that acts through actor. Its own look-ups go
// through direct, which keeps them off the timeline.
func NewClient(actor, direct *rest.Config, kinds func() map[string]state.Kind) (*Client, error) {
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
	return &Client{actor: client, direct: reader, crds: extensions.CustomResourceDefinitions(), kinds: kinds}, nil
}

// Kind finds a kind by any name that kubectl would take.
func (c *Client) Kind(name string) (Kind, error) {
	kinds := c.kinds()
	named := state.KindsNamed(kinds, name)
	if len(named) == 1 {
		return newKind(named[0]), nil
	}
	var known []string
	if len(named) > 1 {
		for _, kind := range named {
			known = append(known, kind.ID())
		}
		return Kind{}, fault.Usage.Wrap(i18n.Errorf("several kinds are named %q; write one of: %s", name, strings.Join(known, ", ")))
	}
	// A message shows only the first few.
	for _, common := range []bool{true, false} {
		for _, id := range slices.Sorted(maps.Keys(kinds)) {
			if kinds[id].Watched == common {
				known = append(known, kinds[id].Prefix)
			}
		}
	}
	return Kind{}, fault.Unknown(i18n.T("kind"), name, known)
}

// kindOf goes by an object's apiVersion too. If that is wrong, the server says so.
func (c *Client) kindOf(object *unstructured.Unstructured) (Kind, error) {
	wanted := object.GroupVersionKind()
	for _, candidate := range state.KindsNamed(c.kinds(), wanted.Kind+"."+wanted.Version+"."+wanted.Group) {
		if candidate.Name == wanted.Kind {
			kind := newKind(candidate)
			kind.Resource.Version = wanted.Version
			return kind, nil
		}
	}
	return c.Kind(wanted.Kind)
}

// List returns a kind's objects in every namespace.
func (c *Client) List(ctx context.Context, kind Kind) (*unstructured.UnstructuredList, error) {
	return c.actor.Resource(kind.Resource).List(ctx, metav1.ListOptions{})
}

// Sample returns the first of a resource's objects, by a read that is not on the timeline.
func (c *Client) Sample(ctx context.Context, resource schema.GroupVersionResource) ([]unstructured.Unstructured, error) {
	list, err := c.direct.Resource(resource).List(ctx, metav1.ListOptions{Limit: state.SampleSize})
	if err != nil {
		return nil, err
	}
	return list.Items, nil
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
func (c *Client) Apply(ctx context.Context, object *unstructured.Unstructured, options metav1.ApplyOptions) (*unstructured.Unstructured, error) {
	kind, err := c.kindOf(object)
	if err != nil {
		return nil, err
	}
	stored, err := c.In(kind, object.GetNamespace()).Apply(ctx, object.GetName(), object, options)
	if err == nil && kind.Name == crdKind {
		err = c.establish(ctx, object.GetName())
	}
	return stored, err
}

func (c *Client) establish(ctx context.Context, name string) error {
	crd, err := AwaitCRD(ctx, c.crds, metav1.ObjectMeta{Name: name}, func(_ watch.EventType, crd *apiextensionsv1.CustomResourceDefinition) bool {
		return apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) || apihelpers.IsCRDConditionFalse(crd, apiextensionsv1.NamesAccepted)
	})
	if err == nil && apihelpers.IsCRDConditionFalse(crd, apiextensionsv1.NamesAccepted) {
		return fmt.Errorf("%s: %s", name, apihelpers.FindCRDCondition(crd, apiextensionsv1.NamesAccepted).Message)
	}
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
