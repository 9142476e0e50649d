package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

const cleanup = "lab.cplab.dev/cleanup"

type object = map[string]any

func (o *operator) round(ctx context.Context, name cache.ObjectName) error {
	stored, found, err := o.instances.GetStore().GetByKey(name.String())
	if err != nil || !found {
		return err
	}
	gi := stored.(*GatewayInstance).DeepCopy()
	slog.Info("round", "instance", name, "message", gi.Spec.Message)
	ours := slices.Contains(gi.Finalizers, cleanup)
	switch {
	case gi.DeletionTimestamp != nil && !ours:
		return nil
	case gi.DeletionTimestamp != nil:
		if err := o.registry.remove(ctx, gi); err != nil {
			return o.report(ctx, gi, err)
		}
		others := slices.DeleteFunc(slices.Clone(gi.Finalizers), func(f string) bool { return f == cleanup })
		if err := o.setFinalizers(ctx, gi, others); !apierrors.IsNotFound(err) {
			return err
		}
		return nil
	case !ours:
		// The write's own event brings the next round.
		if err := o.setFinalizers(ctx, gi, append(slices.Clone(gi.Finalizers), cleanup)); err != nil {
			return o.report(ctx, gi, err)
		}
		return nil
	}
	return o.report(ctx, gi, errors.Join(o.registry.ensure(ctx, gi), o.deploy(ctx, gi)))
}

func (o *operator) setFinalizers(ctx context.Context, gi *GatewayInstance, finalizers []string) error {
	patch := encode(object{"metadata": object{"resourceVersion": gi.ResourceVersion, "finalizers": finalizers}})
	_, err := o.lab.GatewayInstances(gi.Namespace).Patch(ctx, gi.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

// report writes the round's outcome to status, and returns whatever failed.
func (o *operator) report(ctx context.Context, gi *GatewayInstance, failure error) error {
	condition := metav1.Condition{Type: "Applied", Status: metav1.ConditionTrue, Reason: "Done", ObservedGeneration: gi.Generation}
	before := gi.Status.ObservedGeneration
	if failure != nil {
		condition.Status, condition.Reason, condition.Message = metav1.ConditionFalse, "Failed", failure.Error()
	} else {
		gi.Status.ObservedGeneration = gi.Generation
	}
	if !meta.SetStatusCondition(&gi.Status.Conditions, condition) && before == gi.Status.ObservedGeneration {
		return failure
	}
	_, err := o.lab.GatewayInstances(gi.Namespace).UpdateStatus(ctx, gi, metav1.UpdateOptions{})
	return errors.Join(failure, err)
}

func (o *operator) deploy(ctx context.Context, gi *GatewayInstance) error {
	client := o.apps.Deployments(gi.Namespace)
	envoy := corev1.Container{Name: "envoy", Image: EnvoyImage, Args: EnvoyArgs(gi.Spec.Message)}
	stored, found, err := o.deployments.GetStore().GetByKey(cache.MetaObjectToName(gi).String())
	if err != nil {
		return err
	}
	if !found {
		labels := map[string]string{"lab.cplab.dev/instance": string(gi.UID)}
		_, err := client.Create(ctx, &appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Name: gi.Name, OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(gi, InstanceKind)}},
			Spec: appsv1.DeploymentSpec{
				Replicas: &gi.Spec.Replicas,
				Selector: &metav1.LabelSelector{MatchLabels: labels},
				Template: corev1.PodTemplateSpec{
					ObjectMeta: metav1.ObjectMeta{Labels: labels},
					Spec:       corev1.PodSpec{Containers: []corev1.Container{envoy}},
				},
			},
		}, metav1.CreateOptions{})
		return err
	}
	have := stored.(*appsv1.Deployment)
	if !metav1.IsControlledBy(have, gi) {
		return fmt.Errorf("the Deployment %s is someone else's", have.Name)
	}
	if have.Spec.Replicas != nil && *have.Spec.Replicas == gi.Spec.Replicas &&
		slices.ContainsFunc(have.Spec.Template.Spec.Containers, func(c corev1.Container) bool {
			return c.Name == envoy.Name && c.Image == envoy.Image && slices.Equal(c.Args, envoy.Args)
		}) {
		return nil
	}
	patch := encode(object{
		"metadata": object{"resourceVersion": have.ResourceVersion},
		"spec": object{"replicas": gi.Spec.Replicas, "template": object{"spec": object{
			"containers": []object{{"name": envoy.Name, "image": envoy.Image, "args": envoy.Args}},
		}}},
	})
	_, err = client.Patch(ctx, gi.Name, types.StrategicMergePatchType, patch, metav1.PatchOptions{})
	return err
}

// registry is the registry's base URL.
type registry string

func (r registry) ensure(ctx context.Context, gi *GatewayInstance) error {
	if r.call(ctx, http.MethodGet, gi, nil, http.StatusOK) == nil {
		return nil
	}
	entry := encode(object{"instance": gi.Namespace + "/" + gi.Name, "uid": gi.UID})
	return r.call(ctx, http.MethodPut, gi, entry, http.StatusOK)
}

func (r registry) remove(ctx context.Context, gi *GatewayInstance) error {
	return r.call(ctx, http.MethodDelete, gi, nil, http.StatusAccepted, http.StatusNotFound)
}

func (r registry) call(ctx context.Context, method string, gi *GatewayInstance, body []byte, good ...int) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, fmt.Sprintf("%s/gateway-%s", r, gi.UID), bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if !slices.Contains(good, response.StatusCode) {
		return fmt.Errorf("the registry answered a %s with %s", method, response.Status)
	}
	return nil
}

func encode(value object) []byte {
	encoded, _ := json.Marshal(value) // strings and numbers always encode
	return encoded
}
