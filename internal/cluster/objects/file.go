package objects

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	k8syaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

// Manifest is one object in a file.
type Manifest struct {
	*unstructured.Unstructured
	Line int
}

// Read returns the objects in a YAML or JSON file. An error names the file and the line.
func Read(name string, data []byte) ([]Manifest, error) {
	roots, err := textfile.ReadYAML(name, data)
	if err != nil {
		return nil, err
	}
	var manifests []Manifest
	for _, root := range roots {
		if root.Kind != yaml.MappingNode {
			return nil, textfile.Errorf(name, root.Line, "%s", textfile.Expected(i18n.T("a mapping"), root))
		}
		// Kubernetes' own conversion gives scalars the types that kubectl would.
		object := &unstructured.Unstructured{}
		text, err := yaml.Marshal(root)
		if err == nil {
			err = k8syaml.Unmarshal(text, &object.Object)
		}
		if err != nil {
			return nil, textfile.Errorf(name, root.Line, "%w", err)
		}
		if err := checkOutermost(name, root, object.GroupVersionKind()); err != nil {
			return nil, err
		}
		if object.GetAPIVersion() == "" || object.GetKind() == "" || object.GetName() == "" {
			return nil, textfile.Errorf(name, root.Line, "%s", i18n.T("an object needs apiVersion, kind and metadata.name"))
		}
		manifests = append(manifests, Manifest{Unstructured: object, Line: root.Line})
	}
	if len(manifests) == 0 {
		return nil, textfile.Errorf(name, 1, "%s", i18n.T("the file holds no object"))
	}
	return manifests, nil
}

// checkOutermost refuses a field that has slipped to the margin, which the server would
// drop. A custom kind may have any field there, so its schema is left to judge.
func checkOutermost(name string, root *yaml.Node, kind schema.GroupVersionKind) error {
	known := outermostFields(kind)
	for i := 0; i < len(root.Content); i += 2 {
		switch key, value := root.Content[i], root.Content[i+1]; {
		case known != nil && key.Tag != "!!merge" && !slices.Contains(known, key.Value):
			return textfile.Errorf(name, key.Line, "%s", textfile.Stray(key.Value))
		case (key.Value == "metadata" || key.Value == "spec") && value.Kind == yaml.ScalarNode && value.Line > key.Line && value.Tag == "!!str":
			return textfile.Errorf(name, value.Line, "%s", textfile.Expected(i18n.T("a mapping"), value))
		}
	}
	return nil
}

// outermostFields returns nil for a kind that is not built in.
func outermostFields(kind schema.GroupVersionKind) []string {
	typ := scheme.Scheme.AllKnownTypes()[kind]
	if kind == apiextensionsv1.SchemeGroupVersion.WithKind(crdKind) {
		typ = reflect.TypeFor[apiextensionsv1.CustomResourceDefinition]()
	}
	if typ == nil {
		return nil
	}
	names := []string{"apiVersion", "kind"}
	for field := range typ.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}
