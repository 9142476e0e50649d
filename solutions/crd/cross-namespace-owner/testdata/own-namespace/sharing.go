package exercise

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func allowed(secret *corev1.Secret, namespace string) bool {
	return namespace == secret.Namespace || slices.Contains(strings.Split(secret.Annotations[AllowedAnnotation], ","), namespace)
}

func Acquire(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	if !allowed(secret, instance.Namespace) {
		return ErrNotAllowed
	}
	return nil
}

func Release(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	if !allowed(secret, instance.Namespace) {
		return nil
	}
	all, err := c.GatewayInstances("").List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, other := range all.Items {
		if other.DeletionTimestamp == nil && allowed(secret, other.Namespace) && other.Annotations[CertificateAnnotation] == secret.Namespace+"/"+secret.Name {
			return nil
		}
	}
	return c.Secrets(secret.Namespace).Delete(ctx, secret.Name, metav1.DeleteOptions{})
}
