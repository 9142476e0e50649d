package objects

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	k8syaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
)

// Manifest is one object in a file.
type Manifest struct {
	*unstructured.Unstructured
	Line int
}

// Read returns the objects in a YAML or JSON file. An error names the file and the line.
func Read(name string, data []byte) ([]Manifest, error) {
	var manifests []Manifest
	decoder := yaml.NewDecoder(bytes.NewReader(textfile.Normalize(data)))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, textfile.YAMLError(name, err)
		}
		root := document.Content[0]
		if root.Tag == "!!null" {
			continue
		}
		// Decoding reports a repeated key, or a document that is no mapping, with its line.
		if err := root.Decode(new(map[string]any)); err != nil {
			return nil, textfile.YAMLError(name, err)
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
