// Package gatewayhost runs an exercise inside a whole control plane: informers on
// GatewayInstances, Deployments and Pods, a workqueue with one worker, and an xDS
// server. A gateway's key, namespace/name, is the same in the queue, in the
// SnapshotCache and in its client's node id.
package gatewayhost

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/internal/loop"
	"github.com/cplab/cplab/lab/wire"
	"github.com/cplab/cplab/lab/xdshost"
)

// Hooks are the parts that an exercise supplies. Each one is optional.
type Hooks struct {
	// Sync runs one round for a key. It is called when the instance, its Deployment
	// or one of its Pods changes, and when its client gives a new answer. An error
	// retries the round with back-off. The default is the reference.
	Sync func(ctx context.Context, p *Plane, key string) error
	// Programmed gives the default Sync its condition, once the Pods are rolled out
	// and version is in the cache.
	Programmed func(version string, answers Answers) metav1.Condition
}

// Plane is what a round works with.
type Plane struct {
	// Controller makes requests, such as ApplyDeployment and GatewayInstances.
	*controller.Controller
	// Instances and Pods are the informers' stores. Pods has the index ByInstance.
	// Their objects are shared, and must not be modified.
	Instances, Pods toolscache.Indexer
	// Snapshots is the cache behind the xDS server. It is empty after a restart.
	Snapshots cache.SnapshotCache

	answers *answerBook
}

// Answers returns what the client of key has said since this process started.
func (p *Plane) Answers(key string) Answers { return p.answers.of(key) }

// withDefaults fills in the hooks that are left out. The defaults are two exercises'
// answers, so they are in a file that every check has and no workspace does.
var withDefaults = func(hooks Hooks) Hooks { return hooks }

// Program returns a control plane that calls hooks.
func Program(hooks Hooks) host.Program {
	hooks = withDefaults(hooks)
	return func(conn *host.Conn) {
		var options atomic.Pointer[wire.ControllerOptions]
		host.Handle(conn, wire.ControllerConfigure, func(_ context.Context, given wire.ControllerOptions) (wire.None, error) {
			options.Store(&given)
			return wire.None{}, nil
		})

		host.Handle(conn, wire.GatewayProgrammed, func(_ context.Context, call wire.ProgrammedCall) (wire.Condition, error) {
			answers := Answers{}
			for typeURL, answer := range call.Answers {
				answers[typeURL] = Answer(answer)
			}
			c := hooks.Programmed(call.Version, answers)
			return wire.Condition{Type: c.Type, Status: string(c.Status), Reason: c.Reason, Message: c.Message}, nil
		})

		var served atomic.Pointer[notedCache]
		answers := &answerBook{conn: conn, byKey: map[string]Answers{}}
		xdshost.Program(xdshost.Hooks{
			OnReply: answers.replied,
			Mux: func(snapshots, _ cache.Cache) cache.Cache {
				served.Store(&notedCache{SnapshotCache: xdshost.SnapshotCacheOf(snapshots), note: conn.Note})
				return resumingCache{Cache: snapshots, answers: answers}
			},
		})(conn)

		loop.Program(func(l *loop.Loop) (loop.Sync, error) {
			snapshots := served.Load()
			if snapshots == nil {
				return nil, errors.New("a gateway's control plane needs its own cache; run xds restart without --cache")
			}
			answers.attach(l)
			c := &controller.Controller{Client: l.Client, Image: cmp.Or(options.Load().Image, controller.DefaultImage)}
			p := &Plane{Controller: c, Snapshots: snapshots, answers: answers}
			return func(ctx context.Context, key string) error { return hooks.Sync(ctx, p, key) }, p.watch(l)
		})(conn)
	}
}

func (p *Plane) watch(l *loop.Loop) (err error) {
	if p.Instances, err = loop.Watch(l, l.Watcher.GatewayInstances(metav1.NamespaceAll), loop.Informer{
		Resource: api.Resource.Resource, Example: &api.GatewayInstance{}, Handler: l.EnqueueObject(),
	}); err != nil {
		return err
	}
	if _, err = loop.Watch(l, l.Watcher.Deployments(metav1.NamespaceAll), loop.Informer{
		Resource: "deployments", Example: &appsv1.Deployment{}, Handler: l.EnqueueOwner(api.Kind.Kind),
	}); err != nil {
		return err
	}
	enqueue := func(obj any) { p.enqueueInstanceOf(l, obj) }
	p.Pods, err = loop.Watch(l, l.Watcher.Pods(metav1.NamespaceAll), loop.Informer{
		Resource: "pods", Example: &corev1.Pod{}, Indexers: toolscache.Indexers{ByInstance: instanceUID},
		Handler: toolscache.ResourceEventHandlerFuncs{
			AddFunc:    enqueue,
			UpdateFunc: func(old, obj any) { enqueue(old); enqueue(obj) },
			DeleteFunc: enqueue,
		},
	})
	return err
}

// enqueueInstanceOf finds nothing if a Pod arrives before its instance does. The
// instance's own event then starts the round.
func (p *Plane) enqueueInstanceOf(l *loop.Loop, obj any) {
	if tombstone, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
		obj = tombstone.Obj
	}
	uid := obj.(*corev1.Pod).Labels[controller.InstanceLabel]
	for _, stored := range p.Instances.List() {
		if instance := stored.(*api.GatewayInstance); string(instance.UID) == uid {
			l.Enqueue(toolscache.MetaObjectToName(instance).String())
		}
	}
}
