package view

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawNodes follows each client from what its node claims, through NodeHash, to
// a snapshot. Certificates and secrets have columns only when there are any.
func drawNodes(f frame) []string {
	if len(f.Snapshots)+len(f.Streams)+len(f.Disconnected) == 0 {
		return f.note(i18n.T("The cache is empty, and no client is connected."))
	}
	streams := slices.SortedStableFunc(slices.Values(f.Streams), func(a, b state.Stream) int { return strings.Compare(a.Name, b.Name) })
	certified := slices.ContainsFunc(f.Streams, func(s state.Stream) bool { return s.Identity != "" })
	for _, d := range f.Disconnected {
		certified = certified || d.Identity != ""
	}
	secrets := slices.ContainsFunc(f.Streams, func(s state.Stream) bool { return len(s.Types["SDS"].Holds) > 0 })
	var rows [][]string
	add := func(name, certificate, claims, key, secret, outcome string) {
		row := []string{name, certificate, claims, key, secret, outcome}
		if !secrets {
			row = slices.Delete(row, 4, 5)
		}
		if !certified {
			row = slices.Delete(row, 1, 2)
		}
		rows = append(rows, row)
	}
	add(i18n.T("CLIENT"), i18n.T("CERTIFICATE"), i18n.T("NODE CLAIMS"), "   "+i18n.T("KEY"), i18n.T("SECRETS"), "")
	rows[0] = draw.Heading(rows[0]...)
	for _, s := range streams[:min(len(streams), state.SampleSize)] {
		held := sortedKeys(s.Types["SDS"].Holds)
		add(draw.Safe(s.Name), orDash(identityPath(s.Identity)), claims(s.Name, s.Node, s.Cluster, s.Metadata),
			"-> "+quotedIfEmpty(s.Key), orDash(list(held, len(held))), f.nodeOutcome(s, certified))
	}
	for _, name := range sortedKeys(f.Disconnected) {
		d, outcome := f.Disconnected[name], i18n.T("DISCONNECTED")
		if d.Reason == state.Refused {
			outcome = i18n.T("REFUSED")
		}
		add(draw.Safe(name), orDash(identityPath(d.Identity)), claims(name, d.Node, "", d.Metadata), "x", "-", draw.Notable(outcome))
	}
	hash := draw.Safe(f.ControlPlane.Hash)
	if hash == "code" {
		hash = i18n.T("the exercise's own")
	}
	return draw.Stack(append([]string{draw.Dim(i18n.T("The key comes from NodeHash (%s).", hash))}, draw.Table(f.width, rows...)...), f.keyTable())
}

// identityPath leaves out the scheme and the trust domain, which all of a lab's share.
func identityPath(identity string) string {
	_, path, _ := strings.Cut(strings.TrimPrefix(identity, "spiffe://"), "/")
	return path
}

func quotedIfEmpty(text string) string {
	if text == "" {
		return `""`
	}
	return draw.Safe(text)
}

// claims leaves out an id that only repeats the client's name, if there is more to show.
func claims(name, id, cluster string, metadata map[string]string) string {
	var words []string
	if id != name || cluster == "" && len(metadata) == 0 {
		words = append(words, "id="+quotedIfEmpty(id))
	}
	if cluster != "" {
		words = append(words, "cluster="+cluster)
	}
	for _, field := range sortedKeys(metadata) {
		words = append(words, field+"="+metadata[field])
	}
	return draw.Safe(strings.Join(words, " "))
}

func (f frame) nodeOutcome(s state.Stream, certified bool) string {
	first := f.Streams[slices.IndexFunc(f.Streams, func(other state.Stream) bool { return other.Node == s.Node })]
	switch {
	case f.lacksSnapshot(s):
		return draw.Bad(i18n.T("NO SNAPSHOT"))
	case certified && !slices.Contains(strings.Split(identityPath(s.Identity), "/"), s.Key):
		return draw.Bad(i18n.T("UNPROVEN"))
	case len(s.Types["SDS"].Holds) > 0 && first.ID != s.ID:
		return draw.Bad(i18n.T("SAME ID AS %s", draw.Safe(first.Name)))
	case s.Stale:
		return draw.Bad(i18n.T("STALE"))
	}
	return draw.Good(i18n.T("served"))
}

func (f frame) keyTable() []string {
	if len(f.Snapshots) == 0 {
		return nil
	}
	rows := [][]string{draw.Heading(i18n.T("SNAPSHOT UNDER"), i18n.T("VERSION"), i18n.T("RESOURCES"), i18n.T("SERVES"))}
	for _, key := range sortedKeys(f.Snapshots) {
		var versions, names, served []string
		count := 0
		for _, typ := range state.TypeOrder {
			if held, ok := f.Snapshots[key].Types[typ]; ok {
				versions, names, count = append(versions, held.Version), append(names, sortedKeys(held.Resources)...), count+held.Count
			}
		}
		for _, s := range f.Streams {
			if s.Key == key {
				served = append(served, s.Name)
			}
		}
		clients := draw.Bad(i18n.T("NOBODY"))
		if len(served) > 0 {
			slices.Sort(served)
			clients = list(served, len(served))
		}
		// A Cluster and its endpoints share a name.
		distinct := slices.Compact(slices.Clone(names))
		versions, names, count = slices.Compact(versions), distinct, count-len(names)+len(distinct)
		rows = append(rows, []string{quotedIfEmpty(key), orDash(list(versions, len(versions))), list(names, count), clients})
	}
	return draw.Table(f.width, rows...)
}
