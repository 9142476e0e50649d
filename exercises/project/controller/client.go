package main

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/rest"
)

// This file is given. It is the typed client that client-gen would write for types.go.

// LabClient is to GatewayInstances what client-go's AppsV1Client is to Deployments.
type LabClient struct {
	rest       rest.Interface
	parameters runtime.ParameterCodec
}

// NewLabClientOrDie returns a client for the server that config describes. It panics if config is invalid.
func NewLabClientOrDie(config *rest.Config) *LabClient {
	scheme := runtime.NewScheme()
	utilruntime.Must(AddToScheme(scheme))
	config = rest.CopyConfig(config)
	config.APIPath, config.GroupVersion = "/apis", &GroupVersion
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	client, err := rest.RESTClientFor(config)
	utilruntime.Must(err)
	return &LabClient{rest: client, parameters: runtime.NewParameterCodec(scheme)}
}

// RESTClient returns what cache.NewListWatchFromClient takes.
func (c *LabClient) RESTClient() rest.Interface { return c.rest }

// GatewayInstances has Get, List, Watch, Update, UpdateStatus, Patch and the rest, for one namespace.
func (c *LabClient) GatewayInstances(namespace string) *gentype.ClientWithList[*GatewayInstance, *GatewayInstanceList] {
	return gentype.NewClientWithList("gatewayinstances", c.rest, c.parameters, namespace,
		func() *GatewayInstance { return &GatewayInstance{} }, func() *GatewayInstanceList { return &GatewayInstanceList{} })
}
