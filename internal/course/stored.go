package course

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
)

// RefuseNewer fails if a YAML file's format is above newest. Call it before decoding
// the file, since a newer format may have fields that would be refused less helpfully.
func RefuseNewer(name string, data []byte, newest int) error {
	var header struct {
		Format int `yaml:"format"`
	}
	if yaml.Unmarshal(textfile.Normalize(data), &header) == nil && header.Format > newest {
		return fault.Usage.Wrap(i18n.Errorf("%s was made by a newer cplab (format %d; this one reads up to %d); update cplab", name, header.Format, newest))
	}
	return nil
}

// DecodeOne is textfile.DecodeYAML for a file that marks depend on. It refuses a
// second document, which would otherwise be passed over in silence.
func DecodeOne[T any](name string, data []byte, out *T) error {
	if err := textfile.DecodeYAML(name, data, out); err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(textfile.Normalize(data)))
	for first := true; ; first = false {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return textfile.YAMLError(name, err)
		case !first && document.Content[0].Tag != "!!null":
			return textfile.Errorf(name, document.Line, "%s", i18n.T("a second document starts here; remove the --- line"))
		}
	}
}
