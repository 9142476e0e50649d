package xds

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/lab/wire"
)

func (v vocabulary) clearCommand() *cobra.Command {
	return &cobra.Command{
		Use: "clear KEY", Short: i18n.T("Call ClearSnapshot, which also forgets the key's watches"),
		Example: "  xds clear edge-a", Args: cmdtree.Exactly(1), ValidArgsFunction: v.Completes(cacheKeys, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			if keys := cacheKeys(v.State()); !slices.Contains(keys, args[0]) {
				return fault.Unknown(i18n.T("cache key"), args[0], keys)
			}
			_, err := code.Call(cmd.Context(), v.code, wire.XDSClear, args[0])
			return err
		},
	}
}

func (v vocabulary) restartCommand() *cobra.Command {
	var options wire.XDSOptions
	cmd := &cobra.Command{
		Use: "restart", Short: i18n.T("Start the control plane afresh, with an empty cache and just these options"),
		Example: "  xds restart --ads\n  xds restart --hash metadata.tenant", Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			hashes := []string{"", wire.HashID, wire.HashCluster, wire.HashConstant}
			if !slices.Contains(hashes, options.Hash) && !strings.HasPrefix(options.Hash, wire.HashMetadata) {
				return fault.Usage.Wrap(i18n.Errorf("--hash is id, cluster, constant or metadata.FIELD, not %q", options.Hash))
			}
			if !slices.Contains([]string{"", wire.CacheSnapshot, wire.CacheMux}, options.Cache) {
				return fault.Usage.Wrap(i18n.Errorf("--cache is snapshot or mux, not %q", options.Cache))
			}
			v.Cache = options
			return v.code.Restart(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&options.ADS, "ads", false, i18n.T("the first argument of NewSnapshotCache"))
	cmd.Flags().StringVar(&options.Hash, "hash", "", i18n.T("the NodeHash: id, cluster, constant or metadata.FIELD (default: the code's own, or id)"))
	cmd.Flags().BoolVar(&options.Ordered, "ordered", false, i18n.T("the server's WithOrderedADS; with --ads, types go as CDS, EDS, LDS, RDS"))
	cmd.Flags().StringVar(&options.Cache, "cache", "", i18n.T("snapshot, or mux for endpoints from a LinearCache (default: the code's own, or snapshot)"))
	cmd.Flags().BoolVar(&options.LeakWatches, "leak-watches", false, i18n.T("never cancel the watches of a stream that has closed"))
	return cmd
}
