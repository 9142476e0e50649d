// Package exercise lets GatewayInstances in several namespaces share one Secret.
package exercise

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/host"
)

const (
	// CertificateAnnotation is on an instance, and has its Secret's namespace/name.
	CertificateAnnotation = "lab.cplab.dev/certificate"
	// AllowedAnnotation is on a Secret, and lists who may use it, as in "red,blue".
	AllowedAnnotation = "lab.cplab.dev/allowed-namespaces"
)

// ErrNotAllowed is how Acquire refuses an instance, which then gets no Deployment.
var ErrNotAllowed = errors.New("the Secret does not allow this namespace")

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return controllerhost.Program(controllerhost.Hooks{Reconcile: reconcile})
}

// reconcile decides only whether a gateway may run. It does not deliver the
// certificate: a Pod cannot mount a Secret of another namespace.
func reconcile(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if instance.DeletionTimestamp != nil {
		if err := withSecret(ctx, c, instance, Release); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
		return c.RemoveFinalizer(ctx, instance)
	}
	if alive, err := c.AddFinalizer(ctx, instance); err != nil || !alive {
		return err
	}
	switch err := withSecret(ctx, c, instance, Acquire); {
	case errors.Is(err, ErrNotAllowed):
		return c.ReportFailure(ctx, instance, "NotAllowed", err)
	case apierrors.IsNotFound(err):
		return errors.Join(err, c.ReportFailure(ctx, instance, "SecretMissing", err))
	case err != nil:
		return err
	}
	if err := c.ApplyDeployment(ctx, instance); err != nil {
		return err
	}
	return c.ConfirmApplied(ctx, instance)
}

type policy func(context.Context, *controller.Controller, *api.GatewayInstance, *corev1.Secret) error

// withSecret calls apply with the Secret that instance names, if it names one.
func withSecret(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance, apply policy) error {
	namespace, name, named := strings.Cut(instance.Annotations[CertificateAnnotation], "/")
	if !named {
		return nil
	}
	secret, err := c.Secrets(namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return fmt.Errorf("read the certificate: %w", err)
	}
	return apply(ctx, c, instance, secret)
}
