package course

import (
	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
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
