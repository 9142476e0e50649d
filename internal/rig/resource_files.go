package rig

import (
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/lab/wire"
)

func (v vocabulary) readResources(names []string) ([]wire.Resource, error) {
	var resources []wire.Resource
	for _, name := range names {
		file, err := v.files.Read(name)
		if err != nil {
			return nil, err
		}
		packed, err := resource.Read(file.Path, file.Data, v.xds.backends.Variable)
		if err != nil {
			return nil, err
		}
		for _, r := range packed {
			resources = append(resources, wire.Resource{TypeURL: r.GetTypeUrl(), Value: r.GetValue()})
		}
	}
	return resources, nil
}

// warn says what is wrong with the snapshot that has just been published under key.
func (v vocabulary) warn(cmd *cobra.Command, key string) {
	if inconsistency := v.State().Snapshots[key].Inconsistency; inconsistency != "" {
		cmd.Println(i18n.T("warning: Consistent fails: %s", inconsistency))
	}
}
