// Package controllerhost runs an exercise inside a real controller: informers
// on GatewayInstances and their Deployments, a workqueue and one worker.
package controllerhost

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync/atomic"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/internal/loop"
	"github.com/cplab/cplab/lab/registry"
	"github.com/cplab/cplab/lab/wire"
)

// Hooks are the parts that an exercise supplies. Each one is optional.
type Hooks struct {
	// Reconcile runs whenever an instance or its Deployment changes. instance is
	// a copy of what the informer's cache held when the round began. An error
	// retries the round with back-off. The default is c.Reconcile.
	Reconcile func(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error
}

// Program returns a controller that calls hooks.
func Program(hooks Hooks) host.Program {
	if hooks.Reconcile == nil {
		hooks.Reconcile = func(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
			return c.Reconcile(ctx, instance)
		}
	}
	return func(conn *host.Conn) {
		var options atomic.Pointer[wire.ControllerOptions]
		host.Handle(conn, wire.ControllerConfigure, func(_ context.Context, given wire.ControllerOptions) (wire.None, error) {
			options.Store(&given)
			return wire.None{}, nil
		})
		loop.Program(func(l *loop.Loop) (loop.Sync, error) { return assemble(conn, l, hooks, *options.Load()) })(conn)
	}
}

func assemble(conn *host.Conn, l *loop.Loop, hooks Hooks, options wire.ControllerOptions) (loop.Sync, error) {
	c := &controller.Controller{
		Client:   l.Client,
		Registry: registry.NewClient(options.RegistryURL),
		Image:    cmp.Or(options.Image, controller.DefaultImage),
	}
	c.Registry.Transport = conn.AfterNotes(http.DefaultTransport)
	instances, err := loop.Watch(l, l.Watcher.GatewayInstances(metav1.NamespaceAll), loop.Informer{
		Resource: api.Resource.Resource,
		Example:  &api.GatewayInstance{},
		Handler:  l.EnqueueObject(),
	})
	if err != nil {
		return nil, err
	}
	_, err = loop.Watch(l, l.Watcher.Deployments(metav1.NamespaceAll), loop.Informer{
		Resource: "deployments",
		Example:  &appsv1.Deployment{},
		Handler:  l.EnqueueOwner(api.Kind.Kind),
	})
	return func(ctx context.Context, key string) error {
		obj, exists, err := instances.GetByKey(key)
		if err != nil || !exists {
			return err
		}
		instance := obj.(*api.GatewayInstance).DeepCopy()
		gist := fmt.Sprintf("gen %d %q", instance.Generation, instance.Spec.Message)
		l.Note(wire.Note{Source: "informer", Kind: "read", Subject: key, Gist: gist, Text: "GetByKey " + key + ": " + gist})
		return hooks.Reconcile(ctx, c, instance)
	}, err
}
