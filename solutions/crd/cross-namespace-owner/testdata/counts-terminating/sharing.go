package exercise

import (
	"context"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"slices"
	"strings"
)

func allowed(secret *corev1.Secret) []string {
	return strings.FieldsFunc(secret.Annotations[AllowedAnnotation], func(r rune) bool { return r == ',' || r == ' ' })
}

func remove(ctx context.Context, c *controller.Controller, secret *corev1.Secret) error {
	return c.Secrets(secret.Namespace).Delete(ctx, secret.Name, metav1.DeleteOptions{
		Preconditions: &metav1.Preconditions{UID: &secret.UID, ResourceVersion: &secret.ResourceVersion},
	})
}

func Acquire(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	if !slices.Contains(allowed(secret), instance.Namespace) {
		return ErrNotAllowed
	}
	return nil
}

func Release(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	if !slices.Contains(allowed(secret), instance.Namespace) {
		return nil
	}
	for _, namespace := range allowed(secret) {
		list, err := c.GatewayInstances(namespace).List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, other := range list.Items {
			if other.UID == instance.UID {
				continue
			}
			if other.Annotations[CertificateAnnotation] == secret.Namespace+"/"+secret.Name {
				return nil
			}
		}
	}
	return remove(ctx, c, secret)
}
