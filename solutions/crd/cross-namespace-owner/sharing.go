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

// usersAnnotation lists the instances that have used a Secret, as namespace/UID.
// It is a set, so that a repeated round changes nothing, and it is on the Secret,
// so that it survives a restart and the Secret's resourceVersion guards it.
const usersAnnotation = "lab.cplab.dev/users"

// Acquire runs in every round of an instance that names secret, which has just
// been read from the server. It returns ErrNotAllowed to refuse the instance.
func Acquire(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	user, users := userOf(instance), listIn(secret, usersAnnotation)
	if !allows(secret, user) {
		return ErrNotAllowed
	}
	if slices.Contains(users, user) {
		return nil
	}
	return setUsers(ctx, c, secret, append(users, user))
}

// Release runs, at least once, when an instance that names secret is being
// deleted, even one that was refused. The instance goes once it returns nil.
func Release(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, secret *corev1.Secret) error {
	user, users := userOf(instance), listIn(secret, usersAnnotation)
	i := slices.Index(users, user)
	if i < 0 {
		return nil
	}
	// The list may have changed since a user was recorded, so ask it again.
	others := slices.Delete(users, i, i+1)
	if !allows(secret, user) || slices.ContainsFunc(others, func(other string) bool { return allows(secret, other) }) {
		return setUsers(ctx, c, secret, others)
	}
	// If a user has been added since the read, this is a conflict, and is retried.
	return c.Secrets(secret.Namespace).Delete(ctx, secret.Name, metav1.DeleteOptions{
		Preconditions: &metav1.Preconditions{UID: &secret.UID, ResourceVersion: &secret.ResourceVersion},
	})
}

func userOf(instance *api.GatewayInstance) string {
	return instance.Namespace + "/" + string(instance.UID)
}

func allows(secret *corev1.Secret, user string) bool {
	namespace, _, _ := strings.Cut(user, "/")
	return slices.Contains(listIn(secret, AllowedAnnotation), namespace)
}

func listIn(secret *corev1.Secret, annotation string) []string {
	return strings.FieldsFunc(secret.Annotations[annotation], func(r rune) bool { return r == ',' || r == ' ' })
}

func setUsers(ctx context.Context, c *controller.Controller, secret *corev1.Secret, users []string) error {
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, usersAnnotation, strings.Join(users, ","))
	_, err := c.Secrets(secret.Namespace).Update(ctx, secret, metav1.UpdateOptions{})
	return err
}
