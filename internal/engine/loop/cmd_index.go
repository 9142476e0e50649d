package loop

import (
	"cmp"
	"context"
	"maps"
	"runtime/debug"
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
	"github.com/cplab/cplab/lab/wire"
)

func indexNames(s *state.State) []string {
	return slices.Sorted(maps.Keys(s.Informers["pods"].Indices))
}

func (v vocabulary) indexCommands() *cobra.Command {
	return cmdtree.Group("index", i18n.T("The informer's Indexer"),
		engine.ReadOnly(v.indexQueryCommand()), engine.ReadOnly(v.indexValuesCommand()), engine.ReadOnly(engine.Needs(state.PartCluster, v.indexShowCommand())[0]),
		v.indexAddCommand(), v.indexMeasureCommand(), v.indexReadCommand(),
		&cobra.Command{
			Use: "resync", Short: i18n.T("Have the informer hand every stored Pod to its handler again"), Example: "  index resync", Args: cmdtree.Exactly(0),
			RunE: func(cmd *cobra.Command, _ []string) error {
				if err := v.requireWatching("pods"); err != nil {
					return err
				}
				_, err := code.Call(cmd.Context(), v.code, wire.IndexResync, wire.None{})
				return err
			},
		},
	)
}

func (v vocabulary) indexReadCommand() *cobra.Command {
	var cancel, deadline bool
	cmd := &cobra.Command{
		Use: "read [ARGUMENT]", Short: i18n.T("Call the lesson's function that reads the store"), Example: "  index read", Args: cmdtree.AtMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := v.RequireStarted(); err != nil {
				return err
			}
			method := wire.IndexRead
			if cancel {
				method = wire.IndexReadCancelled
			} else if deadline {
				method = wire.IndexReadUntilDeadline
			}
			_, err := code.Call(cmd.Context(), v.code, method, strings.Join(args, ""))
			return err
		},
	}
	cmd.Flags().BoolVar(&cancel, "cancel", false, i18n.T("end its context as soon as it finds that the store has not synced"))
	cmd.Flags().BoolVar(&deadline, "deadline", false, i18n.T("run it on a simulated clock, with a context that ends after two hours"))
	cmd.MarkFlagsMutuallyExclusive("cancel", "deadline")
	return cmd
}

func (v vocabulary) requireIndex(name string) error {
	if err := v.RequireStarted(); err != nil {
		return err
	}
	if known := indexNames(v.State()); !slices.Contains(known, name) {
		return fault.Unknown(i18n.T("index"), name, known)
	}
	return nil
}

// bracketed sorts items, and writes the first few as Go would.
func bracketed(items []string) string {
	const shown = 20
	slices.Sort(items)
	if rest := len(items) - shown; rest > 0 {
		items = append(items[:shown], i18n.T("and %d more", rest))
	}
	return "[" + strings.Join(items, " ") + "]"
}

func (v vocabulary) indexQueryCommand() *cobra.Command {
	return &cobra.Command{
		Use: "query INDEX VALUE", Short: i18n.T("Call ByIndex"), Example: "  index query testmodes bar",
		Args: cmdtree.Exactly(2), ValidArgsFunction: v.Completes(indexNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := v.requireIndex(args[0]); err != nil {
				return err
			}
			keys, err := code.Call(cmd.Context(), v.code, wire.IndexBy, wire.IndexQuery{Index: args[0], Value: args[1]})
			if err != nil {
				return err
			}
			for i, key := range keys {
				keys[i] = cmp.Or(key, "nil")
			}
			cmd.Printf("ByIndex(%q, %q) = %s\n", args[0], args[1], bracketed(keys))
			return nil
		},
	}
}

func (v vocabulary) indexValuesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "values INDEX", Short: i18n.T("Call ListIndexFuncValues"), Example: "  index values testmodes",
		Args: cmdtree.Exactly(1), ValidArgsFunction: v.Completes(indexNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := v.requireIndex(args[0]); err != nil {
				return err
			}
			values, err := code.Call(cmd.Context(), v.code, wire.IndexValues, args[0])
			if err != nil {
				return err
			}
			for i, value := range values {
				values[i] = strconv.Quote(value)
			}
			cmd.Printf("ListIndexFuncValues(%q) = %s\n", args[0], bracketed(values))
			return nil
		},
	}
}

func (v vocabulary) indexAddCommand() *cobra.Command {
	return &cobra.Command{
		Use: "add INDEX LABEL", Short: i18n.T("Call AddIndexers on the running informer, for an index by a label's value"),
		Example: "  index add tiers tier", Args: cmdtree.Exactly(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := v.RequireStarted(); err != nil {
				return err
			}
			if args[0] == "" || slices.Contains(indexNames(v.State()), args[0]) {
				return fault.Usage.Wrap(i18n.Errorf("an index needs a name of its own; these are taken: %s", strings.Join(indexNames(v.State()), ", ")))
			}
			_, err := code.Call(cmd.Context(), v.code, wire.IndexAdd, wire.LabelIndex{Name: args[0], Label: args[1]})
			return err
		},
	}
}

func (v vocabulary) indexShowCommand() *cobra.Command {
	var filter string
	var page int
	var next, previous bool
	cmd := &cobra.Command{
		Use: "show", Short: i18n.T("Choose which keys of a large store the index view shows"), Args: cmdtree.Exactly(0),
		Example: "  index show --filter foo=biz\n  index show --next\n  index show --filter ''",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := v.RequireStarted(); err != nil {
				return err
			}
			if page < 1 {
				return fault.Usage.Wrap(i18n.Errorf("--page counts from 1"))
			}
			window := v.State().Informers["pods"].Window
			if !cmd.Flags().Changed("filter") {
				filter = window.Filter
			}
			if next {
				page = window.Page + 1
			} else if previous {
				page = window.Page - 1
			}
			v.dumps.Show(filter, page)
			return nil
		},
	}
	cmd.Flags().StringVar(&filter, "filter", "", i18n.T("only those whose key or LABEL=VALUE contains this text; '' for all"))
	cmd.Flags().IntVar(&page, "page", 1, i18n.T("the page, from 1"))
	cmd.Flags().BoolVar(&next, "next", false, i18n.T("the next page"))
	cmd.Flags().BoolVar(&previous, "previous", false, i18n.T("the previous page"))
	cmd.MarkFlagsMutuallyExclusive("page", "next", "previous")
	return cmd
}

func (v vocabulary) indexMeasureCommand() *cobra.Command {
	var sizes []int
	cmd := &cobra.Command{
		Use: "measure", Short: i18n.T("Time a scan beside ByIndex, in an Indexer that is filled directly; see the lookups view"),
		Example: "  index measure --objects 1000,10000", Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return v.measureLookups(cmd.Context(), sizes) },
	}
	cmd.Flags().IntSliceVar(&sizes, "objects", []int{1_000, 10_000, 100_000}, i18n.T("the sizes of the Indexer"))
	return cmd
}

func (v vocabulary) measureLookups(ctx context.Context, sizes []int) error {
	const mostSizes, mostObjects = 4, 100_000
	if len(sizes) == 0 || len(sizes) > mostSizes || slices.Min(sizes) < 1 || slices.Max(sizes) > mostObjects {
		return fault.Usage.Wrap(i18n.Errorf("--objects takes up to %d sizes, each from 1 to %d", mostSizes, mostObjects))
	}
	debug.FreeOSMemory() // the child is about to need more than any other lesson
	var lookups []state.Lookup
	for _, objects := range slices.Sorted(slices.Values(sizes)) {
		measurements, err := code.Call(ctx, v.code, wire.IndexMeasure, objects)
		if err != nil {
			return err
		}
		for _, m := range measurements {
			lookups = append(lookups, state.Lookup{Objects: objects, Method: m.Method, Nanoseconds: m.Time.Nanoseconds(), Visited: m.Visited, Right: m.Right})
		}
	}
	v.dumps.SetLookups(lookups)
	return nil
}
