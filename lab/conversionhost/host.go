// Package conversionhost runs an exercise as the code of a CRD's conversion
// webhook. The API server calls cplab over HTTPS, and cplab hands each object on.
package conversionhost

import (
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/wire"
)

// Hooks are the parts that an exercise supplies. Each one is optional.
type Hooks struct {
	// Convert rewrites object, which is in another version, as apiVersion has it.
	// The host then sets that field. Calls may be concurrent, and an error fails
	// the read or write that needed one. The default changes nothing.
	Convert func(object *unstructured.Unstructured, apiVersion string) error
}

// Program returns a conversion webhook that calls hooks.
func Program(hooks Hooks) host.Program {
	if hooks.Convert == nil {
		hooks.Convert = func(*unstructured.Unstructured, string) error { return nil }
	}
	return func(conn *host.Conn) { host.Handle(conn, wire.Convert, hooks.convertAll) }
}

func (h Hooks) convertAll(_ context.Context, wanted wire.Conversion) ([]json.RawMessage, error) {
	converted := make([]json.RawMessage, len(wanted.Objects))
	for i, raw := range wanted.Objects {
		object := &unstructured.Unstructured{}
		err := object.UnmarshalJSON(raw)
		if err != nil {
			return nil, err
		}
		if err := h.Convert(object, wanted.APIVersion); err != nil {
			return nil, fmt.Errorf("convert %s: %w", object.GetName(), err)
		}
		object.SetAPIVersion(wanted.APIVersion)
		if converted[i], err = object.MarshalJSON(); err != nil {
			return nil, err
		}
	}
	return converted, nil
}
