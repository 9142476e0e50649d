package xds

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/xds/client"
	"github.com/cplab/cplab/internal/xds/envoy"
	"github.com/cplab/cplab/internal/xds/warming"
)

// fetchTimeout is Envoy's default initial_fetch_timeout.
const fetchTimeout = 15 * time.Second

func (v vocabulary) startEnvoy(ctx context.Context, flags clientFlags) (client.Client, error) {
	var secure *envoy.TLS
	if flags.TLS != nil {
		certificate, key, authority, err := v.authority.PEM(flags.TLS)
		if err != nil {
			return nil, err
		}
		secure = &envoy.TLS{Certificate: certificate, Key: key, Authority: authority}
	}
	ctx, cancel := v.lab.WithPatience(ctx, v.lab.Patience(), i18n.Errorf("no answer within %s", v.lab.Patience()))
	defer cancel()
	started, err := client.StartEnvoy(ctx, v.store, v.Gate, flags.Options, flags.target, secure)
	if err != nil {
		return nil, err
	}
	v.store.Update(func() { v.envoys[flags.Name] = started })
	return started, nil
}

// introduceEnvoy tells the learner where to point curl.
func (v vocabulary) introduceEnvoy(cmd *cobra.Command, name string) error {
	if err := v.lab.Settle(cmd.Context()); err != nil {
		return err
	}
	facts := v.State().Envoys[name]
	if facts.Exit != "" {
		return fault.Environment.Wrap(i18n.Errorf("Envoy has ended: %s", facts.Exit))
	}
	cmd.Println(i18n.T("%s is Envoy %s. Its admin API: curl http://%s/config_dump", name, facts.Version, facts.Admin))
	for _, listener := range slices.Sorted(maps.Keys(facts.Listeners)) {
		cmd.Println(i18n.T("Its Listener %s: curl -H 'Host: %s' http://%s/", listener, facts.Host, facts.Listeners[listener]))
	}
	return nil
}

// unsettled adds to the gate's reason that an Envoy has yet to be asked what it made of all that.
func (p *Part) unsettled() string {
	reason := p.Gate.Unsettled()
	for _, e := range p.envoys {
		if reason == "" {
			reason = e.Unsettled()
		}
	}
	return reason
}

// PIDs implements engine.Supervisor.
func (p *Part) PIDs() (pids []int) {
	p.store.Locked(func() {
		for _, e := range p.envoys {
			if e.Facts().Exit == "" {
				pids = append(pids, e.PID())
			}
		}
	})
	return pids
}

// MachineFault implements engine.Supervisor. No graded check has an Envoy, so none can be misjudged.
func (*Part) MachineFault(context.Context) error { return nil }

func (v vocabulary) clientTimeoutCommand() *cobra.Command {
	return &cobra.Command{
		Use: "timeout NAME", Short: i18n.T("Let initial_fetch_timeout end a client's warming: at once for a subscriber, in its own time for Envoy"),
		Example: "  client timeout edge-a", Args: cmdtree.Exactly(1), ValidArgsFunction: v.Completes(StreamNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := args[0]
			c, err := v.client(name)
			if err != nil {
				return err
			}
			switch c := c.(type) {
			case *client.Subscriber:
				c.TimeOut()
				v.Gate.TimeOut(name, func(*warming.Entry) bool { return true })
				return nil
			case *client.Envoy:
				limit := fetchTimeout + engine.Patience
				ctx, cancel := v.lab.WithPatience(cmd.Context(), limit, i18n.Errorf("%s is still warming after %s; its initial_fetch_timeout is longer, or 0s", name, limit))
				defer cancel()
				return v.store.Await(ctx, func() bool { return !v.Gate.Warming(name) })
			}
			return fault.Usage.Wrap(i18n.Errorf("%s is a gRPC client, which warms nothing", name))
		},
	}
}
