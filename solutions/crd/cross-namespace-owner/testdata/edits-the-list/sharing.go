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

const usersAnnotation = "lab.cplab.dev/users"

func Acquire(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	if !slices.Contains(listIn(secret, AllowedAnnotation), instance.Namespace) {
		return ErrNotAllowed
	}
	users := listIn(secret, usersAnnotation)
	if slices.Contains(users, string(instance.UID)) {
		return nil
	}
	return setUsers(ctx, c, secret, append(users, string(instance.UID)))
}

func Release(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	users := listIn(secret, usersAnnotation)
	i := slices.Index(users, string(instance.UID))
	if i < 0 {
		return nil
	}
	if len(users) > 1 {
		secret.Annotations[AllowedAnnotation] += "," + instance.Namespace
		return setUsers(ctx, c, secret, slices.Delete(users, i, i+1))
	}
	return c.Secrets(secret.Namespace).Delete(ctx, secret.Name, metav1.DeleteOptions{
		Preconditions: &metav1.Preconditions{UID: &secret.UID, ResourceVersion: &secret.ResourceVersion},
	})
}

func listIn(secret *corev1.Secret, annotation string) []string {
	return strings.FieldsFunc(secret.Annotations[annotation], func(r rune) bool { return r == ',' || r == ' ' })
}

func setUsers(ctx context.Context, c *controller.Controller, secret *corev1.Secret, users []string) error {
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, usersAnnotation, strings.Join(users, ","))
	_, err := c.Secrets(secret.Namespace).Update(ctx, secret, metav1.UpdateOptions{})
	return err
}
