package why

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
)

// Lag says where a gateway is behind, or returns "" if it is not.
func Lag(g state.Gateway) string {
	switch g.Behind {
	case state.BehindDeployment:
		return i18n.T("the spec has not reached the Deployment")
	case state.BehindSnapshot:
		return i18n.T("the snapshot does not list the running Pods")
	case state.BehindRejected:
		return i18n.T("the client has rejected the snapshot")
	case state.BehindClient:
		return i18n.T("the client has not ACKed the snapshot")
	case state.BehindStatus:
		return i18n.T("the client has it all, and status does not say so")
	}
	return ""
}

// forGateways adapts the answers to a lab in which a controller publishes the snapshots,
// so that a person cannot: there, a repair is the command that reopens the broken hop.
func forGateways(s *state.State, all []subject) []subject {
	names := slices.Sorted(maps.Keys(s.Gateways))
	if i := slices.IndexFunc(names, func(name string) bool { return s.Gateways[name].Incident }); i >= 0 {
		return withheld(all, names[i], s.Gateways[names[i]])
	}
	for _, name := range names {
		g := s.Gateways[name]
		if g.Behind == "" {
			continue
		}
		own := clientRepairs(s, name)
		repair := cmp.Or(workerRepair(s, name), own["disconnected"], own["held"], own["wrong-key"], own["orphaned-watch"], own["rejected"])
		for i, original := range all {
			if !slices.ContainsFunc([]string{g.Key, "gi/" + name, "deployment/" + name}, original.answersTo) {
				continue
			}
			all[i].explain = func() []Finding {
				findings := original.explain()
				if slices.Contains(original.names, "gi/"+name) && !slices.ContainsFunc(findings, Finding.isCause) {
					findings = []Finding{{
						ID: "rollout-behind", Cause: Lag(g),
						Evidence: i18n.T("the Pods are [%s], the snapshot lists [%s], and the client has accepted [%s].", few(g.Pods), few(g.Published), few(g.Accepted)),
					}}
				}
				for j, finding := range findings {
					if finding.isCause() {
						findings[j].Repair = cmp.Or(own[finding.ID], repair, finding.Repair)
					}
				}
				return findings
			}
		}
	}
	return all
}

// withheld gives every subject one answer, which goes no further than the gateway view does.
func withheld(all []subject, name string, g state.Gateway) []subject {
	for i, original := range all {
		all[i].explain = func() []Finding {
			return []Finding{{
				ID: "incident", Cause: i18n.T("this is an incident, so its cause is for you to find"),
				Evidence: cmp.Or(Lag(g), i18n.T("every stage agrees with the spec")),
				echo:     !slices.Contains(original.names, "gi/"+name),
			}}
		}
	}
	return all
}

// workerRepair returns the command that lets the worker see a change and act on it, or "".
func workerRepair(s *state.State, name string) string {
	failsAlways := func(rule state.Rule) bool { return rule.Status != 0 && rule.Times == 0 }
	switch applied := s.Instances[name].Applied; {
	case s.Code.Crash != "":
		return "code restart"
	case !s.Queue.Started:
		return "controller start"
	case s.Trace.Holding:
		return "trace release"
	case s.Queue.Paused:
		return "controller resume"
	case len(s.API.Held) > 0 || slices.ContainsFunc(s.API.Rules, failsAlways):
		return "api release"
	case applied.Exists && !applied.Owned:
		return "object delete deployment/" + name
	}
	for _, plural := range []string{api.Resource.Resource, "deployments", "pods"} {
		if s.Informers[plural].Watch.Behind > 0 {
			return "watch release " + plural
		}
	}
	return ""
}

// clientRepairs returns a command for each fault of a gateway's client, by the ID of its finding.
func clientRepairs(s *state.State, name string) map[string]string {
	g, repairs := s.Gateways[name], map[string]string{}
	for client, d := range s.Disconnected {
		if d.Node == g.Key && d.Reason == state.Cut {
			repairs["disconnected"] = "client reconnect " + client
		}
	}
	stream, connected := s.Clients[g.Key]
	if len(stream.Held) > 0 {
		repairs["held"] = "xds release " + stream.Name
	}
	if connected && stream.Key != g.Key {
		repairs["wrong-key"] = "xds restart"
	}
	if stream.Types["EDS"].Watch == "orphaned" {
		repairs["orphaned-watch"] = "client reconnect " + stream.Name
		if _, published := s.Snapshots[g.Key]; !published {
			repairs["orphaned-watch"] = "code restart" // no round is due that would publish one
		}
	}
	if stream.Types["CDS"].Rejecting && g.Policy != "" {
		repairs["rejected"] = "object patch gi/" + name + " metadata.annotations.lb-policy=null"
		repairs["nack-loop"] = repairs["rejected"]
	}
	return repairs
}
