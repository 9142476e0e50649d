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
	key := userPrefix + string(instance.UID)
	if secret.Annotations[key] != "" {
		return nil
	}
	secret.Annotations[key] = instance.Namespace
	_, err := c.Secrets(secret.Namespace).Update(ctx, secret, metav1.UpdateOptions{})
	return err
}

const userPrefix = "users.lab.cplab.dev/"

func Release(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	if !slices.Contains(allowed(secret), instance.Namespace) {
		return nil
	}
	delete(secret.Annotations, userPrefix+string(instance.UID))
	for key := range secret.Annotations {
		if strings.HasPrefix(key, userPrefix) {
			_, err := c.Secrets(secret.Namespace).Update(ctx, secret, metav1.UpdateOptions{})
			return err
		}
	}
	return remove(ctx, c, secret)
}
