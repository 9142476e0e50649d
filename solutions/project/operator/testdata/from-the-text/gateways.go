package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const cleanup = "lab.cplab.dev/cleanup"

type gateways struct {
	client.Client
	registry Registry
}

// Reconcile is one round for an instance that exists.
func (g *gateways) Reconcile(ctx context.Context, in *GatewayInstance) (ctrl.Result, error) {
	ctrl.LoggerFrom(ctx).Info("round", "message", in.Spec.Message)
	if in.DeletionTimestamp != nil {
		return ctrl.Result{}, g.retire(ctx, in)
	}
	if err := g.editFinalizer(ctx, in, controllerutil.AddFinalizer); err != nil {
		return ctrl.Result{}, err
	}
	err := g.deploy(ctx, in)
	if apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err) {
		return ctrl.Result{}, err
	}
	err = errors.Join(err, g.registry.Put(ctx, in))
	return ctrl.Result{}, errors.Join(err, g.report(ctx, in, err))
}

// since is a patch of what has changed since old, which fails if the server's copy is newer.
func since(old client.Object) client.Patch {
	return client.MergeFromWithOptions(old, client.MergeFromWithOptimisticLock{})
}

func (g *gateways) editFinalizer(ctx context.Context, in *GatewayInstance, edit func(client.Object, string) bool) error {
	old := in.DeepCopy()
	if !edit(in, cleanup) {
		return nil
	}
	return g.Patch(ctx, in, since(old))
}

func (g *gateways) retire(ctx context.Context, in *GatewayInstance) error {
	if !controllerutil.ContainsFinalizer(in, cleanup) {
		return nil
	}
	if err := g.registry.Remove(ctx, in); err != nil {
		return err
	}
	return client.IgnoreNotFound(g.editFinalizer(ctx, in, controllerutil.RemoveFinalizer))
}

func (g *gateways) deploy(ctx context.Context, in *GatewayInstance) error {
	d := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: in.Namespace, Name: in.Name}}
	_, err := controllerutil.CreateOrPatch(ctx, g.Client, d, func() error {
		if d.ResourceVersion == "" {
			labels := map[string]string{"lab.cplab.dev/instance": string(in.UID)}
			d.Spec.Selector = &metav1.LabelSelector{MatchLabels: labels}
			d.Spec.Template.Labels = labels
			if err := ctrl.SetControllerReference(in, d, g.Scheme()); err != nil {
				return err
			}
		}
		if !metav1.IsControlledBy(d, in) {
			return fmt.Errorf("the Deployment %s is someone else's", d.Name)
		}
		d.Spec.Replicas = &in.Spec.Replicas
		pod := &d.Spec.Template.Spec
		i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == "envoy" })
		if i < 0 {
			i, pod.Containers = len(pod.Containers), append(pod.Containers, corev1.Container{Name: "envoy"})
		}
		pod.Containers[i].Image, pod.Containers[i].Args = EnvoyImage, EnvoyArgs(in.Spec.Message)
		return nil
	})
	return err
}

func (g *gateways) report(ctx context.Context, in *GatewayInstance, failure error) error {
	old := in.DeepCopy()
	applied := metav1.Condition{Type: "Applied", Status: metav1.ConditionTrue, Reason: "Done", ObservedGeneration: in.Generation}
	if failure != nil {
		applied.Status, applied.Reason, applied.Message = metav1.ConditionFalse, "Failed", failure.Error()
	} else {
		in.Status.ObservedGeneration = in.Generation
	}
	meta.SetStatusCondition(&in.Status.Conditions, applied)
	if equality.Semantic.DeepEqual(old.Status, in.Status) {
		return nil
	}
	return g.Status().Patch(ctx, in, since(old))
}
