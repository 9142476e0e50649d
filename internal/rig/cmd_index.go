package rig

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/cmdtree"
	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/lab/wire"
)

func (v vocabulary) informerVocabulary() []*cobra.Command {
	return slices.Concat(needs(state.PartCluster, v.podCommands()), needs(state.PartInformer, v.indexCommands()))
}

func indexNames(s *state.State) []string {
	return slices.Sorted(maps.Keys(s.Informers["pods"].Indices))
}

func (v vocabulary) indexCommands() *cobra.Command {
	return cmdtree.Group("index", "The informer's Indexer", readOnly(&cobra.Command{
		Use: "query INDEX VALUE", Short: "Call ByIndex", Example: "  index query testmodes bar",
		Args: cobra.ExactArgs(2), ValidArgsFunction: v.completes(indexNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := v.requireLoop(); err != nil {
				return err
			}
			if known := indexNames(v.State()); !slices.Contains(known, args[0]) {
				return fault.Unknown(i18n.T("index"), args[0], known)
			}
			keys, err := call(cmd.Context(), v.Rig, wire.LoopQuery, wire.IndexQuery{Index: args[0], Value: args[1]})
			if err != nil {
				return err
			}
			for i, key := range keys {
				keys[i] = cmp.Or(key, "nil")
			}
			slices.Sort(keys)
			cmd.Printf("ByIndex(%q, %q) = [%s]\n", args[0], args[1], strings.Join(keys, " "))
			return nil
		},
	}))
}
