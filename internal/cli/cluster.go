package cli

import (
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/cmdtree"
)

func (a *app) addClusterOptions(root *cobra.Command) {
	cmdtree.Choice(root, root.PersistentFlags(), new(string), "cluster", "the kind of cluster", "embedded")
}
