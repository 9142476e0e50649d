package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
)

// envoyFacts is what a client's admin API says, if it is a real Envoy.
func (f frame) envoyFacts(name string) []string {
	const shown = 2
	e, isEnvoy := f.Envoys[name]
	if !isEnvoy {
		return nil
	}
	if e.Exit != "" {
		return draw.Wrap(draw.Safe(name+": "+i18n.T("Envoy has ended: %s", e.Exit)), f.width, draw.Bad)
	}
	var facts []string
	add := func(label string, names []string) {
		if len(names) > 0 {
			facts = append(facts, label+" "+list(names, len(names)))
		}
	}
	add(i18n.T("active:"), slices.Concat(e.Active["LDS"], e.Active["CDS"]))
	add(i18n.T("warming:"), slices.Concat(e.Warming["LDS"], e.Warming["CDS"]))
	add(i18n.T("rejected:"), sortedKeys(e.Rejected))
	if !e.Ready {
		facts = append(facts, i18n.T("still starting"))
	}
	lines := f.note(i18n.T("%s is Envoy %s (admin %s)", draw.Safe(name), draw.Safe(e.Version), e.Admin) + "  " + strings.Join(facts, "; "))
	listeners := sortedKeys(e.Listeners)
	for _, listener := range listeners[:min(len(listeners), shown)] {
		lines = append(lines, draw.Dim(draw.Safe(fmt.Sprintf("%s: curl -H 'Host: %s' http://%s/", listener, e.Host, e.Listeners[listener]))))
	}
	return lines
}
