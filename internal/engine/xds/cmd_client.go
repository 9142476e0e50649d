package xds

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/client"
	"github.com/cplab/cplab/internal/xds/gate"
)

func (v vocabulary) clientCommands() *cobra.Command {
	return cmdtree.Group("client", i18n.T("xDS clients"), v.clientStartCommand(), v.clientRequestCommand(), v.clientSubscribeCommand(), v.clientTimeoutCommand(), &cobra.Command{
		Use: "stop NAME...", Short: i18n.T("Stop clients"), Example: "  client stop old",
		Args: cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(StreamNames),
		RunE: func(_ *cobra.Command, args []string) error { return engine.Each(args, v.stopClient) },
	}, &cobra.Command{
		Use: "disconnect NAME...", Short: i18n.T("Cut clients' streams, and keep them out until they reconnect"),
		Example: "  client disconnect old", Args: cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(StreamNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			return engine.Each(args, func(name string) error { return v.cut(cmd.Context(), name) })
		},
	}, &cobra.Command{
		Use: "reconnect NAME...", Short: i18n.T("Give clients new streams; they keep what they have accepted"),
		Example: "  client reconnect old", Args: cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(StreamNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			return engine.Each(args, func(name string) error {
				defer v.Gate.Admit(name)
				return v.cut(cmd.Context(), name)
			})
		},
	})
}

// StreamNames lists every client that the gate knows, whoever started it.
func StreamNames(s *state.State) []string {
	names := slices.Collect(maps.Keys(s.Disconnected))
	for _, stream := range s.Streams {
		names = append(names, stream.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (v vocabulary) cut(ctx context.Context, name string) error {
	if names := StreamNames(v.State()); !slices.Contains(names, name) {
		return fault.Unknown(i18n.T("client"), name, names)
	}
	return v.Gate.Cut(ctx, name)
}

func (v vocabulary) client(name string) (client.Client, error) {
	if c, ok := v.Clients[name]; ok {
		return c, nil
	}
	return nil, fault.Unknown(i18n.T("client"), name, slices.Sorted(maps.Keys(v.Clients)))
}

type clientFlags struct {
	client.Options
	target, identity  string
	subscriber, envoy bool
	asks              []string
}

func (v vocabulary) clientStartCommand() *cobra.Command {
	var flags clientFlags
	cmd := &cobra.Command{
		Use: "start NAME", Short: i18n.T("Start grpc-go's xDS client, a real Envoy, or the lab's Envoy-like subscriber"),
		Example: "  client start old --node edge-a\n  client start edge-b --delta --metadata tenant=shop\n  client start edge-c --envoy", Args: cmdtree.Exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.Name = args[0]; !cmd.Flags().Changed("node") {
				flags.Node = flags.Name
			}
			if _, running := v.Clients[flags.Name]; running || flags.Name == "" {
				return fault.Usage.Wrap(i18n.Errorf("the name %q is taken; choose another, or run: client stop %[1]s", flags.Name))
			}
			if err := flags.check(); err != nil {
				return err
			}
			started, err := v.startClient(cmd.Context(), flags)
			if err != nil {
				return err
			}
			v.Clients[flags.Name] = started
			if started.Kind() == state.ClientEnvoy {
				return v.introduceEnvoy(cmd, flags.Name)
			}
			v.Gate.Expect(flags.Name, started)
			return nil
		},
	}
	cmd.Flags().StringVar(&flags.Node, "node", "", i18n.T("its node id (default: NAME)"))
	cmd.Flags().StringVar(&flags.Cluster, "node-cluster", "", i18n.T("its node's cluster field"))
	cmd.Flags().StringToStringVar(&flags.Metadata, "metadata", nil, i18n.T("its node's metadata, as FIELD=VALUE"))
	cmd.Flags().StringVar(&flags.target, "target", "shop", i18n.T("the Listener that a gRPC client dials; the Host of requests through Envoy"))
	cmd.Flags().BoolVar(&flags.subscriber, "subscriber", false, i18n.T("subscribe as Envoy does, and carry no traffic"))
	cmd.Flags().BoolVar(&flags.envoy, "envoy", false, i18n.T("a real Envoy, from CPLAB_ENVOY or PATH"))
	cmd.Flags().BoolVar(&flags.Delta, "delta", false, i18n.T("a subscriber or an Envoy that speaks the incremental protocol"))
	cmd.Flags().StringVar(&flags.identity, "identity", "", i18n.T("a subscriber or an Envoy with an mTLS certificate for spiffe://cplab/IDENTITY"))
	cmd.Flags().StringArrayVar(&flags.asks, "ask", nil, i18n.T("a subscriber that asks for just these names of a type, as TYPE=NAME,NAME"))
	return cmd
}

// check refuses at once what the gate would refuse, or would know by another name.
func (f clientFlags) check() error {
	words := slices.Concat([]string{f.Name, f.Node, f.Cluster, f.target}, slices.Collect(maps.Keys(f.Metadata)), slices.Collect(maps.Values(f.Metadata)))
	for _, ask := range f.asks {
		words = append(words, strings.Split(ask, ",")...)
	}
	if err := checkNames(words...); err != nil {
		return err
	}
	for _, field := range []string{gate.ClientField, gate.Fence} {
		if _, set := f.Metadata[field]; set {
			return fault.Usage.Wrap(i18n.Errorf("the metadata field %s is the lab's own; choose another", field))
		}
	}
	switch {
	case f.envoy && (f.subscriber || len(f.asks) > 0):
		return fault.Usage.Wrap(i18n.Errorf("--envoy goes with neither --subscriber nor --ask, which are for the lab's stand-in"))
	case f.envoy && f.Node == "":
		return fault.Usage.Wrap(i18n.Errorf("Envoy does not start without a node id; give it one, or use --subscriber"))
	}
	return nil
}

func checkNames(names ...string) error {
	for _, name := range names {
		switch {
		case len(name) > state.LongestText:
			return fault.Usage.Wrap(i18n.Errorf("a name or id has %d bytes, and the limit is %d; shorten it", len(name), state.LongestText))
		case textfile.Printable(name) != name || strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name):
			return fault.Usage.Wrap(i18n.Errorf("%q has a character that cannot be printed; leave it out", name))
		}
	}
	return nil
}

func (v vocabulary) startClient(ctx context.Context, flags clientFlags) (_ client.Client, err error) {
	flags.Address, flags.Names = v.Gate.Address(), map[string][]string{}
	for _, ask := range flags.asks {
		typ, names, _ := strings.Cut(ask, "=")
		if !slices.Contains(client.Types, typ) || names == "" {
			return nil, fault.Usage.Wrap(i18n.Errorf("--ask takes a type and names, such as EDS=orders,payments, not %q", ask))
		}
		flags.Names[typ] = strings.Split(names, ",")
	}
	if flags.identity != "" {
		flags.Address = v.Gate.SecureAddress()
		if flags.TLS, err = v.authority.Client(flags.identity); err != nil {
			return nil, err
		}
	}
	subscriber := flags.subscriber || flags.Delta || flags.TLS != nil || len(flags.asks) > 0
	if flags.envoy || subscriber && v.options.Envoy && len(flags.asks) == 0 && flags.Node != "" {
		return v.startEnvoy(ctx, flags)
	}
	if subscriber {
		return client.StartSubscriber(flags.Options)
	}
	return client.StartGRPC(flags.Options, flags.target)
}

func (v vocabulary) stopClient(name string) error {
	c, err := v.client(name)
	if err != nil {
		return err
	}
	c.Close()
	delete(v.Clients, name)
	v.Gate.Forget(name)
	v.store.Update(func() {
		delete(v.requests, name)
		delete(v.envoys, name)
	})
	return nil
}

func (v vocabulary) clientSubscribeCommand() *cobra.Command {
	types := func(*state.State) []string { return client.Types }
	return &cobra.Command{
		Use: "subscribe NAME TYPE [RESOURCE...]", Short: i18n.T("Make a subscriber ask for just these resources, or with none, for its usual ones"),
		Example: "  client subscribe edge-a EDS orders payments", Args: cmdtree.AtLeast(2), ValidArgsFunction: v.Completes(StreamNames, types, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, typ := args[0], args[1]
			c, err := v.client(name)
			if err != nil {
				return err
			}
			subscriber, ok := c.(*client.Subscriber)
			if !ok {
				return fault.Usage.Wrap(i18n.Errorf("%s chooses for itself what it asks for; start a subscriber with --ask", name))
			}
			if !slices.Contains(client.Types, typ) {
				return fault.Unknown(i18n.T("xDS type"), typ, client.Types)
			}
			if err := checkNames(args[2:]...); err != nil {
				return err
			}
			return v.Gate.AwaitRequest(cmd.Context(), name, typ, func() error { return subscriber.Subscribe(typ, args[2:]) })
		},
	}
}
