package rollout

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/cluster/envoyargs"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/backend"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/gatewayhost"
	"github.com/cplab/cplab/lab/kube"
)

// Actor is the Node's name at the API gate. It is also its Pods' schedulerName,
// which keeps a whole cluster's scheduler and kubelet away from them.
const Actor = "lab-node"

// Node plays the Deployment controller and the kubelet for the Deployments of
// GatewayInstances. Behind each Pod is a local server that answers with the
// message in the Pod's arguments. The store's lock guards its fields.
type Node struct {
	store    *state.Store
	server   *mirror.Mirror
	client   *kube.Client
	backends *backend.Pool

	running  map[string]*pod   // by namespace/name
	messages map[string]string // of every Pod that the backends still know, by short key
	created  map[string]int    // by the Deployment's key
	busy     bool
	failedAt uint64 // the cluster's revision after the last failure
}

type pod struct {
	namespace, name string
	instance        string // its key
	deployment      types.UID
	template        corev1.PodTemplateSpec
	stop            func()
}

// NewNode returns a node that does nothing until Run.
func NewNode(store *state.Store, server *mirror.Mirror, client *kube.Client, backends *backend.Pool) *Node {
	return &Node{
		store: store, server: server, client: client, backends: backends,
		running: map[string]*pod{}, messages: map[string]string{}, created: map[string]int{},
	}
}

// Run works until ctx ends.
func (n *Node) Run(ctx context.Context) {
	for {
		var act func(context.Context) error
		if n.store.Await(ctx, func() bool {
			act = n.next()
			n.busy = act != nil
			return n.busy
		}) != nil || ctx.Err() != nil {
			return
		}
		err := act(ctx)
		n.store.Record(func(emit state.Emit) {
			if n.busy = false; err != nil {
				n.failedAt = n.revision()
				emit(state.Event{Source: state.SourceLab, Kind: "error", Actor: Actor, Failed: true, Summary: err.Error()}, nil)
			}
		})
	}
}

// Busy reports whether the node has work left. The caller holds the store's lock.
func (n *Node) Busy() bool { return n.busy || n.next() != nil }

func (n *Node) revision() uint64 {
	return max(n.server.LastChange("pods"), n.server.LastChange("deployments"))
}

// next returns one thing to do, or nil. As in a rollout, new Pods come before old ones go.
func (n *Node) next() func(context.Context) error {
	if n.failedAt == n.revision() {
		return nil // the same attempt would fail the same way
	}
	stored := maps.Collect(n.server.Objects("pods"))
	surplus := slices.Sorted(maps.Keys(n.running))
	for _, key := range surplus {
		if stored[key] == nil {
			return func(ctx context.Context) error { return n.remove(ctx, key, false) }
		}
	}
	for _, d := range n.deployments() {
		missing := int32(1)
		if d.Spec.Replicas != nil {
			missing = *d.Spec.Replicas
		}
		surplus = slices.DeleteFunc(surplus, func(key string) bool {
			p := n.running[key]
			wanted := missing > 0 && p.deployment == d.UID && equality.Semantic.DeepEqual(p.template, d.Spec.Template)
			if wanted {
				missing--
			}
			return wanted
		})
		if missing > 0 && len(n.running) < state.SampleSize {
			return func(ctx context.Context) error { return n.create(ctx, d) }
		}
	}
	if len(surplus) > 0 {
		return func(ctx context.Context) error { return n.remove(ctx, surplus[0], true) }
	}
	return nil
}

// deployments lists, sorted, those whose GatewayInstance exists.
func (n *Node) deployments() []*appsv1.Deployment {
	instances, stored := maps.Collect(n.server.Objects(api.Resource.Resource)), maps.Collect(n.server.Objects("deployments"))
	var owned []*appsv1.Deployment
	for _, key := range slices.Sorted(maps.Keys(stored)) {
		d := &appsv1.Deployment{}
		if instances[key] != nil && metav1.IsControlledBy(stored[key], instances[key]) &&
			runtime.DefaultUnstructuredConverter.FromUnstructured(stored[key].(*unstructured.Unstructured).Object, d) == nil {
			owned = append(owned, d)
		}
	}
	return owned
}

func (n *Node) create(ctx context.Context, d *appsv1.Deployment) error {
	p := &pod{namespace: d.Namespace, instance: d.Namespace + "/" + d.Name, deployment: d.UID, template: d.Spec.Template}
	spec := d.Spec.Template.Spec.DeepCopy()
	i := slices.IndexFunc(spec.Containers, func(c corev1.Container) bool { _, _, found := envoyargs.Config(c); return found })
	if i < 0 {
		return fmt.Errorf("no container of the Deployment %s has the argument --config-yaml", d.Name)
	}
	_, config, _ := envoyargs.Config(spec.Containers[i])
	message, err := envoyargs.Reply(config)
	if err != nil {
		return fmt.Errorf("a Pod of %s would not start: %w", d.Name, err)
	}
	known := n.backends.Addresses()
	n.store.Locked(func() {
		maps.DeleteFunc(n.messages, func(name, _ string) bool { return known[name] == "" })
		n.created[p.instance]++
		p.name = fmt.Sprintf("%s-%d", d.Name, n.created[p.instance])
		n.messages[state.ShortKey(p.namespace+"/"+p.name)] = message
	})
	key := p.namespace + "/" + p.name
	address, stop, err := n.backends.StartAnswering(state.ShortKey(key), message)
	if err != nil {
		return err
	}
	p.stop, spec.SchedulerName = stop, Actor
	spec.Containers[i].Ports = []corev1.ContainerPort{{Name: gatewayhost.PortName, ContainerPort: int32(address.Port)}}

	pods := n.client.Pods(p.namespace)
	created, err := pods.Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: p.name, Labels: d.Spec.Template.Labels}, Spec: *spec}, metav1.CreateOptions{})
	if err != nil {
		stop()
		return err
	}
	n.store.Update(func() { n.running[key] = p })
	created.Status.Phase, created.Status.PodIP = corev1.PodRunning, address.IP.String()
	created.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	_, err = pods.UpdateStatus(ctx, created, metav1.UpdateOptions{})
	return err
}

// remove gives a Pod no time to drain.
func (n *Node) remove(ctx context.Context, key string, stored bool) error {
	var p *pod
	n.store.Update(func() {
		p = n.running[key]
		delete(n.running, key)
	})
	p.stop()
	if !stored {
		return nil
	}
	if err := n.client.Pods(p.namespace).Delete(ctx, p.name, *metav1.NewDeleteOptions(0)); !apierrors.IsNotFound(err) {
		return err
	}
	return nil
}

// fullKey returns the namespace/name of an instance, given its key in the state.
func fullKey(instance string) string {
	if strings.Contains(instance, "/") {
		return instance
	}
	return metav1.NamespaceDefault + "/" + instance
}
