// Package conversion is the part of a lab in which the code under study is the conversion webhook
// of GatewayInstance. The server's calls end in cplab and reach the child over its pipe, so the
// code needs no port and no certificate.
package conversion

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/conversion"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/cluster"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/wire"
)

// Part serves the webhook, and reads the objects in every version.
type Part struct {
	lab     *engine.Lab
	code    *code.Part
	cluster *cluster.Part
	webhook *conversion.Webhook
	tracker *conversion.Tracker

	// The store's lock guards these.
	attached bool
	children int // how many there have been
}

// New returns the part, as a guest of child if the lab has it.
func New(lab *engine.Lab, child *code.Part, server *cluster.Part) *Part {
	p := &Part{lab: lab, code: child, cluster: server}
	if lab.Has(state.PartConversion) {
		child.Host(p)
	}
	return p
}

// Start implements engine.Part. Nothing calls the webhook until conversion connect.
func (p *Part) Start(context.Context) (err error) {
	if err := p.lab.AwaitPart(p.cluster); err != nil {
		return err
	}
	p.tracker = conversion.Track(p.lab.Store.For(state.ShareVersions), p.cluster.Mirror, p.cluster.User())
	p.webhook, err = conversion.Start(p.convert)
	return fault.Environment.Wrap(err)
}

// Stop implements engine.Part.
func (p *Part) Stop() {
	if p.tracker != nil {
		p.tracker.Close()
	}
	if p.webhook != nil {
		p.webhook.Close()
	}
}

// convert waits out a restart of the child, since the server also converts at times of its own.
func (p *Part) convert(ctx context.Context, wanted wire.Conversion) ([]json.RawMessage, error) {
	for {
		var asked int
		if err := p.lab.Store.Await(ctx, func() bool {
			asked = p.children
			return p.attached || p.code.Crash() != nil
		}); err != nil {
			return nil, err
		}
		converted, err := code.Call(ctx, p.code, wire.Convert, wanted)
		var replaced bool
		p.lab.Store.Locked(func() { replaced = (!p.attached || p.children != asked) && p.code.Crash() == nil })
		if err == nil || !replaced {
			return converted, err
		}
	}
}

// Facts implements engine.Part.
func (p *Part) Facts() []state.Source {
	return []state.Source{{Share: state.ShareVersions, Fill: p.tracker.Fill}}
}

// BeginWait implements engine.Part.
func (p *Part) BeginWait() engine.Wait {
	return engine.Wait{Unsettled: func() string {
		if p.tracker.Current() {
			return ""
		}
		return i18n.T("the lab has not yet listed %s", api.Resource.Resource)
	}}
}

// Ports implements code.Guest.
func (*Part) Ports() ([]uint16, error) { return nil, nil }

// Attach implements code.Guest.
func (p *Part) Attach(context.Context) error {
	p.lab.Store.For(0).Update(func() {
		if p.attached, p.children = true, p.children+1; p.children > 1 {
			p.tracker.Outdate()
		}
	})
	return nil
}

// Dump implements code.Guest. The code has no insides to show, and need only be alive.
func (*Part) Dump(ctx context.Context, child *runner.Child, _ bool) (busy bool, _ error) {
	_, err := runner.Call(ctx, child, wire.Ping, wire.None{})
	return false, err
}

// Detach implements code.Guest.
func (p *Part) Detach() { p.lab.Store.Locked(func() { p.attached = false }) }

// Commands implements engine.Part.
func (p *Part) Commands(engine.Use) []*cobra.Command {
	connect := &cobra.Command{
		Use: "connect", Short: i18n.T("Set the CRD's spec.conversion, so that the API server calls the code under study"), Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return p.webhook.Connect(cmd.Context(), p.cluster.User()) },
	}
	return engine.Needs(state.PartConversion, cmdtree.Group("conversion", i18n.T("The conversion webhook of GatewayInstance"), connect))
}
