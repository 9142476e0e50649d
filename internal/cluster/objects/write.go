package objects

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
)

// Manager is the field manager of the client's writes.
const Manager = "user"

// WriteOptions says how a write is made.
type WriteOptions struct {
	// Status sends it to the status subresource.
	Status bool
	// Strict has an unknown field refused. Otherwise it is pruned, with a warning.
	Strict bool
}

// Subresources is what a dynamic client takes for the options' path.
func (o WriteOptions) Subresources() []string {
	if o.Status {
		return []string{"status"}
	}
	return nil
}

// Validation is the request's fieldValidation.
func (o WriteOptions) Validation() string {
	if o.Strict {
		return metav1.FieldValidationStrict
	}
	return metav1.FieldValidationWarn
}

// Create posts object. For a CRD it returns once objects of the new kind can be created.
func (c *Client) Create(ctx context.Context, object *unstructured.Unstructured, options WriteOptions) (*unstructured.Unstructured, error) {
	kind, err := c.kindOf(object)
	if err != nil {
		return nil, err
	}
	stored, err := c.In(kind, object.GetNamespace()).Create(ctx, object, metav1.CreateOptions{FieldManager: Manager, FieldValidation: options.Validation()})
	if err == nil && kind.Name == crdKind {
		err = c.establish(ctx, object.GetName())
	}
	return stored, err
}

// Replace puts object in place of the one of its name, whose metadata it inherits.
// An object that names a resourceVersion is sent as it is, and so can conflict.
func (c *Client) Replace(ctx context.Context, object *unstructured.Unstructured, options WriteOptions) (stored *unstructured.Unstructured, err error) {
	kind, err := c.kindOf(object)
	if err != nil {
		return nil, err
	}
	put := func(object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		return c.In(kind, object.GetNamespace()).Update(ctx, object,
			metav1.UpdateOptions{FieldManager: Manager, FieldValidation: options.Validation()}, options.Subresources()...)
	}
	if object.GetResourceVersion() != "" {
		return put(object)
	}
	err = retry.RetryOnConflict(retry.DefaultRetry, func() error {
		current, err := scoped(c.direct, kind, object.GetNamespace()).Get(ctx, object.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		metadata, _ := current.Object["metadata"].(map[string]any)
		given, _ := object.Object["metadata"].(map[string]any)
		maps.Copy(metadata, given)
		replacement := &unstructured.Unstructured{Object: maps.Clone(object.Object)}
		replacement.Object["metadata"] = metadata
		stored, err = put(replacement)
		return err
	})
	return stored, err
}
