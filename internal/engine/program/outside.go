package program

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/program/podfile"
)

// An operator is written for a Pod, and may miss what one would give it.

// electsLeader reports whether a command seems to turn leader election on, for which
// controller-runtime reads a Pod's namespace. Other programs are spared the mount namespace.
func electsLeader(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "-leader-elect") })
}

// adviceFor says what to do about a line with which controller-runtime gives up, and is otherwise "".
func adviceFor(line string) string {
	switch {
	case strings.Contains(line, "unable to find leader election namespace: not running in-cluster"):
		if err := podfile.Available(); err != nil {
			return i18n.T("Leader election reads a file that only a Pod has, and this machine cannot give the program one (%v). Leave out --leader-elect, or set LeaderElectionNamespace in the manager's options.", err)
		}
		return i18n.T("Leader election reads a file that only a Pod has. cplab provides it if --leader-elect is in the command itself. Otherwise turn leader election off, or set LeaderElectionNamespace in the manager's options.")
	case strings.Contains(line, "serving-certs/tls.crt: no such file"):
		return i18n.T("The program's webhooks have no certificate. To do without them, put ENABLE_WEBHOOKS=false before cplab. To have them called, use: cplab run --cluster local --webhooks config/webhook/manifests.yaml")
	}
	return ""
}
