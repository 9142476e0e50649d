// Package secret keeps the values of Secrets out of the state, which is projected and
// recorded. Each part calls it where it takes a Secret in, and so knows where the values are.
package secret

import (
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Withheld stands in the place of a value.
const Withheld = "[redacted]"

// Resource is the plural name of Secrets.
const Resource = "secrets"

// Named reports whether a kind, as a user would type it, is Secret.
func Named(kind string) bool {
	return strings.EqualFold(kind, "Secret") || strings.EqualFold(kind, Resource)
}

// Open reports whether a Secret's field, given as a dotted path, may be shown whole.
func Open(path string) bool {
	first, rest, _ := strings.Cut(path, ".")
	if first == "metadata" {
		return rest != "" && !strings.HasPrefix(rest, "annotations")
	}
	return slices.Contains([]string{"apiVersion", "kind", "type", "immutable"}, first)
}

// Strip withholds, in place, the values of a Secret that the server has stored. It keeps
// their keys, and leaves any other object as it is.
func Strip(object *unstructured.Unstructured) {
	if object.GroupVersionKind() != corev1.SchemeGroupVersion.WithKind("Secret") {
		return
	}
	data, _ := object.Object["data"].(map[string]any)
	for key := range data {
		data[key] = Withheld
	}
	annotations := object.GetAnnotations()
	for key, value := range annotations {
		// kubectl, like other tools, notes the manifest that it applied, and can note its command line.
		if strings.HasPrefix(value, "{") || key == "kubernetes.io/change-cause" {
			annotations[key] = Withheld
		}
	}
	object.SetAnnotations(annotations)
}

// Refusal is what may be kept of the server's answer to a request for a Secret.
// Its own message can quote the value, or the whole patch, that it could not take.
func Refusal(status metav1.Status) string {
	switch status.Reason {
	case metav1.StatusReasonNotFound, metav1.StatusReasonAlreadyExists, metav1.StatusReasonConflict, metav1.StatusReasonForbidden:
		return status.Message
	case metav1.StatusReasonInvalid:
		if status.Details != nil && len(status.Details.Causes) > 0 && !slices.ContainsFunc(status.Details.Causes, mayQuote) {
			return status.Message
		}
	}
	return strings.TrimSpace(string(status.Reason) + " " + Withheld)
}

func mayQuote(cause metav1.StatusCause) bool {
	return !Open(cause.Field) && cause.Type != metav1.CauseTypeForbidden && cause.Type != metav1.CauseTypeFieldValueRequired
}

// ErrorText is what may be kept of an error that could quote a Secret.
func ErrorText(err error) string {
	if refused, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return Refusal(refused.Status())
	}
	return Withheld
}
