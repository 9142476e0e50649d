// Package kube is a typed Kubernetes client for the few kinds that the course
// uses. Its methods are those of client-go's clientset, which is built from the
// same generic client; importing the whole clientset would triple the time from
// saving a file to seeing its verdict.
package kube

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/rest"

	"github.com/cplab/cplab/lab/api"
)

var (
	scheme     = runtime.NewScheme()
	parameters = runtime.NewParameterCodec(scheme)
)

func init() {
	utilruntime.Must(corev1.AddToScheme(scheme))
	utilruntime.Must(appsv1.AddToScheme(scheme))
	utilruntime.Must(api.AddToScheme(scheme))
}

// Client talks to the API server. Every call is a request: nothing is cached,
// and the caller owns each object that it gets back.
type Client struct {
	core, apps, lab rest.Interface
}

// New returns a Client for the server that config describes.
func New(config *rest.Config) (*Client, error) {
	core, err := groupClient(config, "/api", corev1.SchemeGroupVersion)
	if err != nil {
		return nil, err
	}
	apps, err := groupClient(config, "/apis", appsv1.SchemeGroupVersion)
	if err != nil {
		return nil, err
	}
	lab, err := groupClient(config, "/apis", api.GroupVersion)
	if err != nil {
		return nil, err
	}
	return &Client{core: core, apps: apps, lab: lab}, nil
}

func groupClient(config *rest.Config, path string, version schema.GroupVersion) (rest.Interface, error) {
	config = rest.CopyConfig(config)
	config.APIPath = path
	config.GroupVersion = &version
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("create a client for %s: %w", version, err)
	}
	return client, nil
}

// Pods returns a client for the Pods of a namespace, or of all if it is "".
func (c *Client) Pods(namespace string) *gentype.ClientWithList[*corev1.Pod, *corev1.PodList] {
	return gentype.NewClientWithList("pods", c.core, parameters, namespace, empty[corev1.Pod], empty[corev1.PodList])
}

// Secrets returns a client for the Secrets of a namespace.
func (c *Client) Secrets(namespace string) *gentype.ClientWithList[*corev1.Secret, *corev1.SecretList] {
	return gentype.NewClientWithList("secrets", c.core, parameters, namespace, empty[corev1.Secret], empty[corev1.SecretList])
}

// Deployments returns a client for the Deployments of a namespace.
func (c *Client) Deployments(namespace string) *gentype.ClientWithList[*appsv1.Deployment, *appsv1.DeploymentList] {
	return gentype.NewClientWithList("deployments", c.apps, parameters, namespace, empty[appsv1.Deployment], empty[appsv1.DeploymentList])
}

// GatewayInstances returns a client for the GatewayInstances of a namespace.
func (c *Client) GatewayInstances(namespace string) *gentype.ClientWithList[*api.GatewayInstance, *api.GatewayInstanceList] {
	return gentype.NewClientWithList(api.Resource.Resource, c.lab, parameters, namespace, empty[api.GatewayInstance], empty[api.GatewayInstanceList])
}

// RESTClient returns the client behind GatewayInstances, for code that decodes
// them into types of its own.
func (c *Client) RESTClient() rest.Interface { return c.lab }

func empty[T any]() *T { return new(T) }
