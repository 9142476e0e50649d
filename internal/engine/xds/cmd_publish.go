package xds

import (
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/lab/wire"
)

func versionUsage() string {
	return i18n.T("the snapshot's version; without it, the code under study chooses")
}

// givenVersion is nil unless --version was given, since "" is a version too.
func givenVersion(cmd *cobra.Command) *string {
	if flag := cmd.Flags().Lookup("version"); flag.Changed {
		return new(flag.Value.String())
	}
	return nil
}

func (v vocabulary) publishCommand() *cobra.Command {
	var typeVersions map[string]string
	var filler, cancelAfter uint16
	var editAfter string
	cmd := &cobra.Command{
		Use: "publish KEY FILE...", Short: i18n.T("Replace the snapshot under KEY, by NewSnapshot and SetSnapshot"),
		Example: "  xds publish edge-a blue.yaml --version release-17",
		Args:    cmdtree.AtLeast(2), ValidArgsFunction: v.Completes(cacheKeys, v.FileNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			request := wire.Publish{Key: args[0], Version: givenVersion(cmd), TypeVersions: map[string]string{}, CancelAfter: int(cancelAfter)}
			for typ, version := range typeVersions {
				if resource.TypeURL(typ) == "" {
					return fault.Unknown(i18n.T("xDS type"), typ, state.TypeOrder)
				}
				request.TypeVersions[resource.TypeURL(typ)] = version
			}
			if err := checkNames(append(slices.Collect(maps.Values(typeVersions)), args[0], cmd.Flag("version").Value.String())...); err != nil {
				return err
			}
			resources, findings, err := v.readSnapshot(args[1:])
			if err == nil && editAfter != "" {
				request.EditPort, err = v.backendPort(editAfter)
			}
			if err != nil {
				return err
			}
			request.Resources = withFiller(resources, int(filler))
			err = changeCache(cmd, v, wire.CacheSnapshot, request.Key, wire.XDSPublish, request, findings)
			if printFindings(cmd, findings()) && err != nil { // or it would read as one more warning
				cmd.Println(i18n.T("The publisher returned this error:"))
			}
			return err
		},
	}
	cmd.Flags().String("version", "", versionUsage())
	cmd.Flags().StringToStringVar(&typeVersions, "type-version", nil, i18n.T("another version for one type, as TYPE=VERSION"))
	cmd.Flags().Uint16Var(&filler, "filler", 0, fillerUsage())
	cmd.Flags().Uint16Var(&cancelAfter, "cancel-after", 0, i18n.T("cancel the context once so many watches have been answered"))
	cmd.Flags().StringVar(&editAfter, "edit-after", "", i18n.T("point the published endpoints at this backend, in place, before any stream has marshalled them"))
	return cmd
}

var backendNames = engine.KeysOf(func(s *state.State) map[string]string { return s.Backends })

func (v vocabulary) backendPort(name string) (uint32, error) {
	address, err := netip.ParseAddrPort(v.State().Backends[name])
	if err != nil {
		return 0, fault.Unknown(i18n.T("backend"), name, backendNames(v.State()))
	}
	return uint32(address.Port()), nil
}

func (v vocabulary) moveCommand() *cobra.Command {
	var inPlace bool
	cmd := &cobra.Command{
		Use: "move KEY CLUSTER BACKEND", Short: i18n.T("Point one cluster's endpoints, in the snapshot under KEY, at a backend"),
		Example: "  xds move edge-a orders green", Args: cmdtree.Exactly(3), ValidArgsFunction: v.Completes(cacheKeys, nil, backendNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			port, err := v.backendPort(args[2])
			if err != nil {
				return err
			}
			if err := checkNames(cmd.Flag("version").Value.String()); err != nil {
				return err
			}
			request := wire.MoveEndpoints{Key: args[0], Version: givenVersion(cmd), Cluster: args[1], Port: port, InPlace: inPlace}
			return changeCache(cmd, v, wire.CacheSnapshot, request.Key, wire.XDSMove, request, nil)
		},
	}
	cmd.Flags().String("version", "", versionUsage())
	cmd.Flags().BoolVar(&inPlace, "in-place", false, i18n.T("edit the published message, and tell the cache nothing"))
	return cmd
}

func (v vocabulary) updateCommand() *cobra.Command {
	var request wire.Update
	var filler uint16
	cmd := &cobra.Command{
		Use: "update [FILE...]", Short: i18n.T("Put endpoints in the LinearCache, by UpdateResources; see restart --cache mux"),
		Example: "  xds update green.yaml\n  xds update --delete orders", ValidArgsFunction: v.Completes(v.FileNames),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args)+len(request.Delete) == 0 {
				return fault.Usage.Wrap(i18n.Errorf("name a file of endpoints, or a resource to --delete"))
			}
			if request.Resources, _, err = v.readSnapshot(args); err != nil {
				return err
			}
			for _, r := range request.Resources {
				if typ := resource.ShortName(r.TypeURL); typ != resource.EDS {
					return fault.Usage.Wrap(i18n.Errorf("the LinearCache holds only EDS; put %s in a snapshot with xds publish", typ))
				}
			}
			request.Resources = withFiller(request.Resources, int(filler))
			return changeCache(cmd, v, wire.CacheLinear, "", wire.XDSUpdate, request, nil)
		},
	}
	cmd.Flags().StringSliceVar(&request.Delete, "delete", nil, i18n.T("names to remove"))
	cmd.Flags().Uint16Var(&filler, "filler", 0, fillerUsage())
	return cmd
}

// changeCache calls a method that changes a cache, and records what it led to.
func changeCache[P any](cmd *cobra.Command, v vocabulary, cache, key string, method wire.Method[P, wire.PublishResult], request P, lint func() []state.Finding) error {
	finish := v.Gate.Publishing(cache, key)
	result, err := code.Call(cmd.Context(), v.code, method, request)
	if err == nil {
		err = v.lab.Settle(cmd.Context())
	}
	if err != nil {
		return err
	}
	var findings []state.Finding
	if lint != nil {
		findings = lint()
	}
	publish := finish(result, v.Backends.Addresses(), findings)
	if result.Error != "" {
		return errors.New(result.Error)
	}
	if cache == wire.CacheLinear {
		key = "LinearCache"
	}
	cmd.Println(i18n.T("%s is at version %s. Watches woken: %d.", key, versionsOf(publish), result.Woken))
	return nil
}

// versionsOf gives the versions that the cache holds, which code may have chosen by type.
func versionsOf(publish state.Publish) string {
	var versions, byType []string
	for _, typ := range state.TypeOrder {
		if held, ok := publish.After[typ]; ok {
			versions, byType = append(versions, held.Version), append(byType, typ+" "+strconv.Quote(held.Version))
		}
	}
	switch versions = slices.Compact(versions); len(versions) {
	case 0:
		return strconv.Quote(publish.Version)
	case 1:
		return strconv.Quote(versions[0])
	}
	return strings.Join(byType, ", ")
}
