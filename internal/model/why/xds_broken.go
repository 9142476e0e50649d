package why

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// streamCase is a client that has all that it should. Its methods follow a request: to a virtual
// host, a Cluster, its endpoints, and a reply.
type streamCase struct {
	s      *state.State
	stream state.Stream
}

func (c streamCase) explain() Finding {
	return first(c.virtualHost, c.cluster, c.endpoints, c.request, c.orphans)
}

func first(stages ...func() Finding) Finding {
	for _, stage := range stages {
		if finding := stage(); finding.ID != "" {
			return finding
		}
	}
	return Finding{}
}

func (c streamCase) holds(typ string) map[string]state.Resource { return c.stream.Types[typ].Holds }

// virtualHost is for gRPC, which looks for the name that it dials among the domains.
func (c streamCase) virtualHost() Finding {
	if !strings.HasPrefix(c.stream.Agent, "gRPC") {
		return Finding{}
	}
	for _, target := range slices.Sorted(maps.Keys(c.holds("LDS"))) {
		listener := c.holds("LDS")[target]
		routes, known := listener.Routes, len(listener.Routes) > 0
		for _, name := range listener.Targets {
			if configuration, held := c.holds("RDS")[name]; held {
				routes, known = configuration.Routes, true
			}
		}
		var domains []string
		for _, route := range routes {
			domains = append(domains, route.Domains...)
			known = known && len(routes) < state.SampleSize && len(route.Domains) < state.SampleSize
		}
		if known && !slices.ContainsFunc(domains, func(domain string) bool { return covers(domain, target) }) {
			return Finding{
				ID: "no-virtual-host", Cause: i18n.T("up to date, and broken: no virtual host has the domain %s", target),
				Evidence: i18n.T("a gRPC client looks for the whole name that it dials, port included. The domains that have routes are: [%s].", few(slices.Compact(domains))),
				Repair:   i18n.T("add %q to the domains of a virtual host with a route, and publish under a new version.", target),
			}
		}
	}
	return Finding{}
}

func covers(domain, host string) bool {
	return domain == host || strings.HasPrefix(domain, "*") && strings.HasSuffix(host, domain[1:]) ||
		strings.HasSuffix(domain, "*") && strings.HasPrefix(host, domain[:len(domain)-1])
}

func (c streamCase) cluster() Finding {
	for _, ref := range c.stream.Dangling {
		// A cluster that is asked for by name has been reported as missing.
		if ref.Type != "CDS" || !c.stream.Types["CDS"].Wildcard {
			continue
		}
		finding := Finding{
			ID: "missing-cluster", Cause: i18n.T("up to date, and broken: its route to the cluster %s leads nowhere", ref.Name),
			Evidence: i18n.T("%s %s names that cluster, and it has been sent none. It asks for all clusters at once, so it is not waiting for this one.", ref.FromType, ref.From),
			Repair:   i18n.T("add the resource or correct the name, and publish under a new version."),
		}
		if c.stream.Client == state.ClientExternal {
			finding.Evidence += " " + i18n.T("If its bootstrap has that cluster, nothing is wrong.")
		}
		return finding
	}
	return Finding{}
}

// endpoints finds a Cluster that a route leads to, and that has nowhere to send a request.
func (c streamCase) endpoints() Finding {
	var clusters []string
	for _, typ := range []string{"LDS", "RDS"} {
		for _, r := range c.holds(typ) {
			clusters = append(clusters, r.Targets...)
		}
	}
	slices.Sort(clusters)
	for _, cluster := range clusters {
		for _, name := range c.holds("CDS")[cluster].Targets {
			endpoints, held := c.holds("EDS")[name]
			answers := slices.ContainsFunc(endpoints.Targets, func(backend string) bool { return !slices.Contains(c.s.StoppedBackends, backend) })
			switch {
			case held && len(endpoints.Targets) == 0:
				return Finding{
					ID: "no-endpoints", Cause: i18n.T("up to date, and broken: the cluster %s has no endpoints", cluster),
					Evidence: i18n.T("a route leads to it, and EDS %s lists none.", name),
					Repair:   i18n.T("add an endpoint, and publish under a new version."),
				}
			// A gateway's backends are Pods, which no command starts again.
			case held && !answers && !slices.Contains(c.s.Parts, state.PartGateway):
				return Finding{
					ID: "backend-stopped", Cause: i18n.T("up to date, and broken: no backend of the cluster %s is running", cluster),
					Evidence: i18n.T("EDS %s still lists %s. A control plane does not notice that a backend has stopped.", name, few(endpoints.Targets)),
					Repair:   "backend start " + endpoints.Targets[0],
				}
			}
		}
	}
	return Finding{}
}

func (c streamCase) request() Finding {
	requests := c.s.Requests[c.stream.Name]
	if _, listens := c.stream.Types["LDS"]; !listens || len(requests) == 0 || requests[len(requests)-1].Error == "" {
		return Finding{}
	}
	last := requests[len(requests)-1]
	again := "client request " + c.stream.Name + " --path " + last.Path
	if slices.ContainsFunc(c.s.Events, func(e state.Event) bool {
		return e.LastSeq > last.Seq && (e.Kind == "response" && e.Actor == c.stream.Name || e.Kind == "command" && strings.HasPrefix(e.Summary, "backend start"))
	}) {
		finding := unjudged(i18n.T("it is up to date, but its last request failed, and it has made none since things changed."))
		finding.Repair = again
		return finding
	}
	return Finding{
		ID: "request-failed", Cause: i18n.T("up to date, and broken: its last request, for %s, failed", last.Path), Evidence: last.Error + ".",
		Repair: i18n.T("check that a route matches that path, and that a server listens at its endpoints, on loopback. Then: %s", again),
	}
}

func (c streamCase) orphans() Finding {
	snapshot := c.s.Snapshots[c.stream.Key]
	if len(snapshot.Orphans) == 0 {
		return Finding{}
	}
	orphan := snapshot.Orphans[0]
	return Finding{
		ID: "orphan", Cause: i18n.T("up to date, but nothing in its snapshot refers to %s %s", orphan.Type, orphan.Name),
		Evidence: i18n.T("Consistent fails: %s. No client asks for an orphan, and with ads=true the cache would discard its %s watch.", snapshot.Inconsistency, orphan.Type),
		Repair:   i18n.T("remove it, or add what should refer to it, and publish under a new version."),
	}
}
