package workspace

import (
	"os"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

const newSettings = "# This file makes the folder a cplab workspace.\nformat: %d\n"

// Settings is cplab.yaml, which also marks a folder as a workspace.
type Settings struct {
	Format   int           `yaml:"format"`
	Language i18n.Language `yaml:"language"`
	// Cluster is that of learn and up. If it is "", it is embedded.
	Cluster   string `yaml:"cluster"`
	NodeImage string `yaml:"nodeImage"`
}

// The values of Settings.Cluster.
const (
	ClusterEmbedded = "embedded"
	ClusterLocal    = "local"
	ClusterKind     = "kind"
)

// Clusters lists them.
var Clusters = []string{ClusterEmbedded, ClusterLocal, ClusterKind}

// SetLanguage remembers the learner's language.
func (w *Workspace) SetLanguage(language i18n.Language) error {
	w.Settings.Language = language
	return w.remember(setting{"language", string(language)})
}

// SetCluster remembers the learner's cluster, and its node image.
func (w *Workspace) SetCluster(cluster, nodeImage string) error {
	if cluster == w.Settings.Cluster && nodeImage == w.Settings.NodeImage {
		return nil
	}
	w.Settings.Cluster, w.Settings.NodeImage = cluster, nodeImage
	return w.remember(setting{"cluster", cluster}, setting{"nodeImage", nodeImage})
}

type setting struct{ key, value string }

// remember edits the file as it is now, so that its comments and other settings stay.
func (w *Workspace) remember(settings ...setting) error {
	return w.locked(func() error {
		name := w.Path(SettingsFile)
		data, err := os.ReadFile(name)
		if err != nil {
			return fault.Usage.Wrap(err)
		}
		var document yaml.Node
		if err := yaml.Unmarshal(textfile.Normalize(data), &document); err != nil {
			return textfile.YAMLError(name, err)
		}
		if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
			return missingFormat(name)
		}
		root := document.Content[0]
		for _, s := range settings {
			present := entries(root)
			if i := slices.IndexFunc(present, func(e entry) bool { return e.key.Value == s.key }); i >= 0 {
				present[i].value.SetString(s.value)
			} else if s.value != "" {
				var key, value yaml.Node
				key.SetString(s.key)
				value.SetString(s.value)
				root.Content = append(root.Content, &key, &value)
			}
		}
		if data, err = yaml.Marshal(&document); err != nil {
			return err
		}
		return w.write(SettingsFile, data)
	})
}

func missingFormat(name string) error {
	return textfile.Errorf(name, 1, "%s", i18n.T("the line \"format: %d\" is missing; add it", Format))
}
