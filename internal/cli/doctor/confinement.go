package doctor

import (
	"context"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
)

// checkConfinement says what a confined process was seen to be unable to do.
func (m Machine) checkConfinement(ctx context.Context) Check {
	enforced, err := m.Probe(ctx)
	if err != nil {
		return failed(i18n.T("an exercise's process cannot be started: %v", err), i18n.T("Set TMPDIR to a folder of yours in which programs may run."))
	}
	var findings []string
	holds := true
	note := func(enforced bool, yes, no string) {
		if !enforced {
			holds, yes = false, no
		}
		findings = append(findings, yes)
	}
	note(enforced.Files, i18n.T("reaches only its own folder"), i18n.T("can read or change your files"))
	note(enforced.Network, i18n.T("connects only to its lab's ports"), i18n.T("can use the network"))
	note(enforced.Processes, i18n.T("signals no other process"), i18n.T("can signal your processes"))
	note(enforced.Unprivileged, i18n.T("does not run as root"), i18n.T("runs as root"))
	message := i18n.T("an exercise %s", strings.Join(findings, i18n.T("; it ")))
	switch {
	case holds:
		return passed(message)
	case enforced.Files:
		return warning(message, i18n.T("That matters only if you mark other people's work. Linux 6.7 or later enforces all of it; in a container, run cplab as a user other than root."))
	}
	return warning(message, i18n.T("Your own work is still checked. Marking other people's needs --unconfined, or a Linux with Landlock (5.13 or later)."))
}
