package cluster

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/objects"
)

// versioned gives a command the flag --version, for the objects that it names as KIND/NAME.
func (v vocabulary) versioned(command func(vocabulary) *cobra.Command) *cobra.Command {
	v.version = new("")
	cmd := command(v)
	cmd.Flags().StringVar(v.version, "version", "", i18n.T("act as a client of this version of KIND (default: the one that is stored)"))
	return cmd
}

// kindNamed finds a kind, in the version that the command asks for.
func (v vocabulary) kindNamed(name string) (objects.Kind, error) {
	kind, err := v.user.Kind(name)
	if err != nil || v.version == nil || *v.version == "" {
		return kind, err
	}
	if served := v.Mirror.Kinds()[kind.Resource.GroupResource().String()].Versions; !slices.Contains(served, *v.version) {
		return kind, fault.Unknown(i18n.T("version"), *v.version, served)
	}
	kind.Resource.Version = *v.version
	return kind, nil
}
