package cluster

import (
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/model/state"
)

// Resource returns the plural name of a kind, given any of its names.
func (p *Part) Resource(name string) (string, error) {
	kind, err := p.user.Kind(name)
	return kind.Resource.Resource, err
}

// absence warns of a rule for an actor that has never connected, or is "".
func (p *Part) absence(actor string) string {
	var connected bool
	p.lab.Store.Locked(func() { connected = p.Gate.Connected(actor) })
	switch {
	case connected:
		return ""
	case actor != apigate.Controller || p.lab.Has(state.PartController) || p.lab.Has(state.PartInformer):
		return i18n.T("Warning: %s has not connected yet. The rule waits for it.", actor)
	case p.lab.Has(state.PartProgram):
		return i18n.T("Warning: the program has never connected as controller. It must read the file that KUBECONFIG names.")
	}
	return i18n.T("Warning: nothing has connected as controller, so the rule matches nothing. Start your program with cplab run; one that uses cplab env is the actor kubectl.")
}
