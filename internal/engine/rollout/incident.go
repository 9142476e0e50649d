package rollout

import (
	"errors"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
)

// The hidden files of a chapter that has incidents.
const (
	incidentsFile = "incidents.yaml"
	causesFile    = "causes.yaml"
)

// incidents are the ways in which one gateway can fail to roll out one message.
type incidents struct {
	Instance string `yaml:"instance"`
	Client   string `yaml:"client"`
	Message  string `yaml:"message"`
	// Setup makes the healthy gateway, and each of Faults breaks it. All are lab commands.
	Setup  []string   `yaml:"setup"`
	Faults [][]string `yaml:"faults"`

	causes []string // of each of Faults
}

func readIncidents(hidden map[string][]byte) (*incidents, error) {
	all := &incidents{}
	if hidden[incidentsFile] == nil {
		return nil, fault.Usage.Wrap(i18n.Errorf("this chapter has no incidents; for some, run: cplab up gateway"))
	}
	err := errors.Join(
		textfile.DecodeYAML(incidentsFile, hidden[incidentsFile], all),
		textfile.DecodeYAML(causesFile, hidden[causesFile], &all.causes))
	if err == nil && (len(all.Faults) == 0 || len(all.causes) != len(all.Faults)) {
		err = textfile.Errorf(causesFile, 0, "it needs a cause for each fault")
	}
	return all, err
}

// incident is the one that a seed chose.
type incident struct {
	*incidents
	seed uint
}

func (i incident) index() uint { return i.seed % uint(len(i.Faults)) }
