// Another design: shared informers from factories, a dynamic client, reads from the stores, and patches and applies in place of updates.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	appsac "k8s.io/client-go/applyconfigurations/apps/v1"
	coreac "k8s.io/client-go/applyconfigurations/core/v1"
	metaac "k8s.io/client-go/applyconfigurations/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	appslisters "k8s.io/client-go/listers/apps/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/workqueue"
)

const cleanup = "lab.cplab.dev/cleanup"

type controller struct {
	kube        kubernetes.Interface
	gateways    dynamic.NamespaceableResourceInterface
	instances   cache.GenericLister
	deployments appslisters.DeploymentLister
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	kubeconfig := flag.String("kubeconfig", os.Getenv("KUBECONFIG"), "")
	flag.Parse()
	config, err := clientcmd.BuildConfigFromFlags("", *kubeconfig)
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	kube, untyped, resource := kubernetes.NewForConfigOrDie(config), dynamic.NewForConfigOrDie(config), GroupVersion.WithResource("gatewayinstances")
	builtIn, custom := informers.NewSharedInformerFactory(kube, 0), dynamicinformer.NewDynamicSharedInformerFactory(untyped, 0)
	instances, deployments := custom.ForResource(resource), builtIn.Apps().V1().Deployments()
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	// A Deployment has its instance's key.
	add := func(obj any) {
		key, _ := cache.DeletionHandlingMetaNamespaceKeyFunc(obj)
		queue.Add(key)
	}
	handler := cache.ResourceEventHandlerFuncs{AddFunc: add, UpdateFunc: func(_, obj any) { add(obj) }, DeleteFunc: add}
	_, _ = instances.Informer().AddEventHandler(handler)
	_, _ = deployments.Informer().AddEventHandler(handler)
	builtIn.Start(ctx.Done())
	custom.Start(ctx.Done())
	builtIn.WaitForCacheSync(ctx.Done())
	custom.WaitForCacheSync(ctx.Done())

	c := controller{kube, untyped.Resource(resource), instances.Lister(), deployments.Lister()}
	context.AfterFunc(ctx, queue.ShutDown)
	for {
		key, quit := queue.Get()
		if quit {
			return
		}
		if err := c.sync(ctx, key); err != nil {
			fmt.Println(key, err)
			queue.AddRateLimited(key)
		} else {
			queue.Forget(key)
		}
		queue.Done(key)
	}
}

func (c controller) sync(ctx context.Context, key string) error {
	obj, err := c.instances.Get(key)
	if err != nil {
		return nil
	}
	g := &GatewayInstance{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.(*unstructured.Unstructured).Object, g); err != nil {
		return err
	}
	fmt.Printf("sync %s: %s\n", key, g.Spec.Message)
	has := slices.Contains(g.Finalizers, cleanup)
	if g.DeletionTimestamp != nil {
		if !has {
			return nil
		}
		if err := call(http.MethodDelete, g); err != nil {
			return err
		}
		g.Finalizers = slices.DeleteFunc(g.Finalizers, func(name string) bool { return name == cleanup })
		return c.patch(ctx, g)
	}
	if !has {
		g.Finalizers = append(g.Finalizers, cleanup)
		if err := c.patch(ctx, g); err != nil {
			return err
		}
	}
	failure := errors.Join(call(http.MethodPut, g), c.apply(ctx, g))
	condition := metav1.Condition{Type: "Applied", Status: metav1.ConditionTrue, Reason: "Done", ObservedGeneration: g.Generation}
	if failure != nil {
		condition.Status, condition.Reason, condition.Message = metav1.ConditionFalse, "Failed", failure.Error()
	} else {
		g.Status.ObservedGeneration = g.Generation
	}
	if meta.SetStatusCondition(&g.Status.Conditions, condition) {
		return errors.Join(failure, c.patch(ctx, g, "status"))
	}
	return failure
}

// patch writes the finalizers, or through that subresource the status.
func (c controller) patch(ctx context.Context, g *GatewayInstance, subresource ...string) error {
	body, _ := json.Marshal(map[string]any{"metadata": map[string]any{"resourceVersion": g.ResourceVersion, "finalizers": g.Finalizers}, "status": g.Status})
	stored, err := c.gateways.Namespace(g.Namespace).Patch(ctx, g.Name, types.MergePatchType, body, metav1.PatchOptions{}, subresource...)
	if err == nil {
		g.ResourceVersion = stored.GetResourceVersion()
	}
	return err
}

func (c controller) apply(ctx context.Context, g *GatewayInstance) error {
	args := EnvoyArgs(g.Spec.Message)
	if d, err := c.deployments.Deployments(g.Namespace).Get(g.Name); err == nil {
		if !metav1.IsControlledBy(d, g) {
			return errors.New("the name is taken")
		}
		if *d.Spec.Replicas == g.Spec.Replicas && slices.ContainsFunc(d.Spec.Template.Spec.Containers, func(c corev1.Container) bool {
			return c.Name == "envoy" && c.Image == EnvoyImage && slices.Equal(c.Args, args)
		}) {
			return nil
		}
	}
	labels := map[string]string{"lab.cplab.dev/instance": string(g.UID)}
	wanted := appsac.Deployment(g.Name, g.Namespace).
		WithOwnerReferences(metaac.OwnerReference().WithAPIVersion(GroupVersion.String()).WithKind(InstanceKind.Kind).WithName(g.Name).WithUID(g.UID).WithController(true)).
		WithSpec(appsac.DeploymentSpec().WithReplicas(g.Spec.Replicas).WithSelector(metaac.LabelSelector().WithMatchLabels(labels)).
			WithTemplate(coreac.PodTemplateSpec().WithLabels(labels).
				WithSpec(coreac.PodSpec().WithContainers(coreac.Container().WithName("envoy").WithImage(EnvoyImage).WithArgs(args...)))))
	options := metav1.ApplyOptions{FieldManager: "gateway-controller", Force: true}
	// An apply would take over a Deployment that the store has not heard of yet.
	if d, err := c.kube.AppsV1().Deployments(g.Namespace).Get(ctx, g.Name, metav1.GetOptions{}); err == nil && !metav1.IsControlledBy(d, g) {
		return errors.New("the name is taken")
	}
	_, err := c.kube.AppsV1().Deployments(g.Namespace).Apply(ctx, wanted, options)
	return err
}

func call(method string, g *GatewayInstance) error {
	body := fmt.Sprintf(`{"instance": "%s/%s", "uid": %q}`, g.Namespace, g.Name, g.UID)
	request, _ := http.NewRequest(method, os.Getenv("CPLAB_REGISTRY")+"/gateway-"+string(g.UID), strings.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= 500 {
		return errors.New(response.Status)
	}
	return nil
}
