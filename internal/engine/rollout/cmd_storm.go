package rollout

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/why"
	"github.com/cplab/cplab/internal/xds/client"
)

func (v vocabulary) stormCommand() *cobra.Command {
	return &cobra.Command{
		Use: "storm SEED", Short: i18n.T("Change the gateways amid conflicts, cut watches, restarts and NACKs; stop at the first that does not recover"),
		Example: "  storm 7", Args: cmdtree.Exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			seed, err := parseSeed(args[0])
			if err != nil {
				return err
			}
			instances := v.servingGateways()
			if len(instances) == 0 {
				return i18n.Errorf("a storm needs a gateway that has Pods and a gRPC client, and is in sync; cplab up gateway starts one")
			}
			for move := range Storm(uint64(seed), instances, v.State) {
				commands := strings.Join(move.Commands, "; ")
				cmd.Println(commands)
				if err := v.weather(cmd.Context(), move, instances); err != nil {
					return i18n.Errorf("%w\nAfter: %s", err, commands)
				}
			}
			return nil
		},
	}
}

func parseSeed(text string) (uint, error) {
	seed, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, fault.Usage.Wrap(i18n.Errorf("a seed is a whole number, such as 7, not %q", text))
	}
	return uint(seed), nil
}

func (p *Part) servingGateways() []string {
	gateways := p.lab.State().Gateways
	return slices.DeleteFunc(slices.Sorted(maps.Keys(gateways)), func(name string) bool {
		g := gateways[name]
		_, carriesTraffic := p.xds.Clients[g.Client].(*client.GRPC)
		return !carriesTraffic || len(g.Pods) == 0 || g.Behind != ""
	})
}

// weather makes a move, and fails unless every gateway is then as it should be.
func (p *Part) weather(ctx context.Context, move Move, instances []string) error {
	if err := p.play(ctx, move.Commands...); err != nil {
		return err
	}
	for _, name := range instances {
		behind := ""
		if name == move.Instance {
			behind = move.Behind
		}
		if err := p.verifyGateway(ctx, name, p.lab.State().Instances[name].Message, behind); err != nil {
			return err
		}
	}
	return nil
}

// verifyGateway fails unless a gateway is behind just as given, says so truly, and
// answers a real request with message.
func (p *Part) verifyGateway(ctx context.Context, name, message, behind string) error {
	g, exists := p.lab.State().Gateways[name]
	switch {
	case !exists:
		return i18n.Errorf("the GatewayInstance %s is gone", name)
	case g.FalseClaim:
		return i18n.Errorf("the status of %s says Programmed, but %s", name, why.Lag(g))
	case g.Behind == "" && behind != "":
		return i18n.Errorf("the client of %s was never sent the lb-policy %s", name, g.Policy)
	case g.Behind != behind:
		return fmt.Errorf("%s: %s", name, why.Lag(g))
	case !slices.Equal(g.Serving, []string{message}):
		return i18n.Errorf("%s should serve %q, but serves %q", name, message, g.Serving)
	}
	return p.play(ctx, fmt.Sprintf("client request %q --until %q --count 1", g.Client, message))
}
