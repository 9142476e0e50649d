package rollout

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/lab/wire"
)

// ticket is a learner's answer to one incident.
type ticket struct {
	Cause  string `yaml:"cause"`
	Repair string `yaml:"repair"`
}

func (v vocabulary) incidentCommands() *cobra.Command {
	return cmdtree.Group("incident", i18n.T("A fault that is not named, to find and repair"), &cobra.Command{
		Use: "start SEED", Short: i18n.T("Make gi/demo and its client edge afresh, and break the rollout of a new message"),
		Example: "  incident start 3", Args: cmdtree.Exactly(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			seed, err := parseSeed(args[0])
			if err != nil {
				return err
			}
			if err := v.startIncident(cmd.Context(), seed); err != nil {
				return err
			}
			cmd.Println(i18n.T("Incident %d: the message of demo was changed to %q, and the rollout has not finished.", seed, v.incident.Message))
			return nil
		},
	},
		v.ticketCommand("diagnose", i18n.T("Check the cause that a file gives for this incident"), v.diagnose),
		v.ticketCommand("repair", i18n.T("Run the command that a file gives for this incident, and check that the rollout finishes"), v.repair),
	)
}

func (p *Part) startIncident(ctx context.Context, seed uint) error {
	if err := p.loop.RequireStarted(); err != nil {
		return err
	}
	all, err := readIncidents(p.hidden)
	if err != nil {
		return err
	}
	p.setIncident(nil)
	if err := p.clearIncident(ctx, all); err != nil {
		return err
	}
	chosen := incident{all, seed}
	if err := p.play(ctx, slices.Concat(all.Setup, all.Faults[chosen.index()])...); err != nil {
		return err
	}
	p.setIncident(&chosen)
	return nil
}

func (p *Part) setIncident(i *incident) {
	p.incident = i
	p.store.Update(func() { p.unsolved = i })
}

// clearIncident removes whatever an incident, or an attempt to repair it, has left.
func (p *Part) clearIncident(ctx context.Context, all *incidents) error {
	if p.xds.Cache != (wire.XDSOptions{}) {
		if err := p.play(ctx, "xds restart"); err != nil {
			return err
		}
	}
	if err := p.openGates(ctx); err != nil {
		return err
	}
	if p.xds.Clients[all.Client] != nil {
		if err := p.play(ctx, "client stop "+all.Client); err != nil {
			return err
		}
	}
	for _, object := range []string{"gatewayinstance/" + all.Instance, "deployment/" + all.Instance} {
		if _, exists := p.lab.State().Objects[object]; exists {
			if err := p.play(ctx, "object delete "+object); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v vocabulary) ticketCommand(verb, short string, judge func(context.Context, ticket) error) *cobra.Command {
	return &cobra.Command{
		Use: verb + " FILE", Short: short, Example: "  incident " + verb + " tickets.yaml",
		Args: cmdtree.Exactly(1), ValidArgsFunction: v.Completes(v.FileNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			if v.incident == nil {
				return fault.Usage.Wrap(i18n.Errorf("there is no incident; first run: incident start 1"))
			}
			file, err := v.Files.Read(args[0])
			if err != nil {
				return err
			}
			var tickets map[uint]ticket
			if err := textfile.DecodeYAML(file.Path, file.Data, &tickets); err != nil {
				return err
			}
			seed := v.incident.seed
			if err := judge(cmd.Context(), tickets[seed]); err != nil {
				return i18n.Errorf("incident %d: %w", seed, err)
			}
			cmd.Println(i18n.T("Incident %d: right.", seed))
			return nil
		},
	}
}

func (v vocabulary) diagnose(_ context.Context, answer ticket) error {
	switch cause := strings.ToLower(strings.TrimSpace(answer.Cause)); {
	case cause == "":
		return i18n.Errorf("no cause is given")
	case !slices.Contains(v.incident.causes, cause):
		return fault.Unknown(i18n.T("cause"), cause, slices.Sorted(slices.Values(v.incident.causes)))
	case cause != v.incident.causes[v.incident.index()]:
		return i18n.Errorf("the cause is not %s", cause)
	}
	return nil
}

func (v vocabulary) repair(ctx context.Context, answer ticket) error {
	if strings.TrimSpace(answer.Repair) == "" {
		return i18n.Errorf("no repair is given")
	}
	if err := v.play(ctx, answer.Repair); err != nil {
		// The answer is at fault, whichever kind of error its command gave.
		return fmt.Errorf("%s: %s", answer.Repair, err.Error())
	}
	return v.verifyGateway(ctx, v.incident.Instance, v.incident.Message, "")
}
