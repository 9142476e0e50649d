package why

import (
	"cmp"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// wireSubjects is what the API gate has seen go wrong. Each finding belongs to the object of the
// request, which need not exist, and is repeated for that object's controller.
func (c cluster) wireSubjects() (found []subject) {
	var byUID map[string]string
	add := func(target state.Target, finding Finding) {
		key := c.keyOf(target)
		found = append(found, c.about(target.Resource, key, func() []Finding { return []Finding{finding} }))
		if byUID == nil {
			byUID = map[string]string{}
			for key, object := range c.objects {
				byUID[object.UID] = key
			}
		}
		also := byUID[target.Owner]
		if target.Name == "" && also == "" {
			also = strings.ToLower(crdKind) + "/" + target.Resource
		}
		if object, exists := c.objects[also]; exists {
			echo := finding
			echo.echo = true
			found = append(found, c.about(object.Resource, also, func() []Finding { return []Finding{echo} }))
		}
	}
	for _, held := range c.API.Held {
		add(c.heldTarget(held), Finding{
			ID: "held", Cause: i18n.T("the lab is holding %s's %s of %s", held.Actor, held.Verb, strings.TrimSuffix(held.Resource+" "+held.Name, " ")),
			Evidence: i18n.T("it matched a rule of api hold, and has not reached the server."), Repair: "api release",
		})
	}
	for _, write := range c.API.Conduct.StaleWrites {
		add(write.Target, c.explainStaleWrite(write))
	}
	for _, streak := range c.API.Conduct.Streaks {
		if !slices.ContainsFunc(c.API.Conduct.StaleWrites, func(w state.StaleWrite) bool { return w.Refused && w.Target == streak.Target }) {
			add(streak.Target, c.explainStreak(streak))
		}
	}
	return found
}

func (c cluster) keyOf(target state.Target) string {
	if target.Name == "" {
		return target.Resource
	}
	return cmp.Or(c.Kinds[target.Resource].Prefix, target.Resource) + "/" + target.Name
}

// heldTarget has only a plural to go by, and so prefers the kind that has such an object.
func (c cluster) heldTarget(held state.Held) state.Target {
	plural, _, _ := strings.Cut(held.Resource, "/")
	target := state.Target{Resource: plural, Name: held.Name}
	for _, kind := range state.KindsNamed(c.Kinds, plural) {
		target.Resource = kind.ID()
		if object, exists := c.objects[c.keyOf(target)]; exists {
			if i := slices.IndexFunc(object.Owners, func(owner state.Owner) bool { return owner.Controller }); i >= 0 {
				target.Owner = object.Owners[i].UID
			}
			break
		}
	}
	return target
}

func (c cluster) explainStaleWrite(write state.StaleWrite) Finding {
	finding := Finding{
		ID: "stale-read", Cause: i18n.T("%s wrote %s from a stale read", write.Actor, c.keyOf(write.Target)),
		Evidence: i18n.T("%s had changed %s, to resourceVersion %s, and it had not been shown that.", write.Editor, c.keyOf(write.Unread), write.ResourceVersion),
		Repair:   i18n.T("make it read the object again, or watch its kind."),
	}
	if plural := c.Kinds[write.Unread.Resource].Resource; c.watchHeld(plural) {
		finding.Repair = i18n.T("the controller's watch is held; run: watch release %s", plural)
	}
	switch {
	case write.Refused:
		finding.Evidence += " " + i18n.T("The server refused the write with a conflict.")
	case len(write.Lost) > 0:
		finding.Evidence += " " + i18n.T("The write overwrote %s.", few(write.Lost))
		finding.Repair = i18n.T("make that change again, and have the program send the resourceVersion that it read, so that the server refuses such a write.")
	}
	return finding
}

func (c cluster) explainStreak(streak state.Streak) Finding {
	key, request := c.keyOf(streak.Target), strings.TrimSuffix(streak.Verb+" "+streak.Target.Subresource, " ")
	switch streak.Outcome {
	case state.OutcomeChanges:
		evidence := i18n.T("%d writes in quick succession, with no change by a person between them.", streak.Count)
		if len(streak.Fields) > 0 {
			evidence += " " + i18n.T("What keeps changing: %s.", few(streak.Fields))
		} else {
			evidence += " " + i18n.T("The latest: %s.", request)
		}
		return Finding{
			ID: "write-loop", Cause: i18n.T("%s keeps writing %s", streak.Actor, key), Evidence: evidence,
			Repair: i18n.T("compare with the stored object, write only what differs, and leave alone what admission or another writer sets."),
		}
	case state.OutcomeNothing:
		return Finding{
			ID: "idle-writes", Cause: i18n.T("%s's writes of %s change nothing", streak.Actor, key),
			Evidence: i18n.T("the last %d left it as it was; the latest: %s, answered with %d.", streak.Count, request, streak.Status),
			Repair:   i18n.T("compare before writing. If a change was meant, the server drops it: check the schema, and that status goes through /status."),
		}
	}
	finding := Finding{
		ID: "repeated-errors", Cause: i18n.T("%s's requests for %s keep failing", streak.Actor, key),
		Evidence: i18n.T("failures in a row: %d; the latest: %s, answered with %d: %s", streak.Count, request, streak.Status, state.Write{Refusal: streak.Refusal}.LocalRefusal()),
		Repair:   i18n.T("mend what the server's answer names."),
	}
	_, exists := c.objects[key]
	switch {
	case streak.Injected && len(c.API.Rules) > 0:
		finding.Repair = "api release"
	case streak.Injected:
		finding.Repair = i18n.T("none is needed if the program tries again: the rule is gone.")
	case streak.Status == http.StatusConflict:
		finding.ID, finding.Cause = "stale-read", i18n.T("%s wrote %s from a stale read", streak.Actor, key)
		finding.Repair = i18n.T("after a conflict, read the object again and make the change on that copy.")
	case streak.Status == http.StatusNotFound && exists && streak.Target.Subresource == "status":
		finding.Repair = i18n.T("give the CRD's version subresources: {status: {}}, and apply it again.")
	}
	return finding
}

// lackSubjects is the kinds that a program has asked for, and that the cluster still lacks.
func (c cluster) lackSubjects() (found []subject) {
	for _, lack := range c.API.Conduct.Lacking {
		id, version := state.ResourceID(lack.Group, lack.Resource), strings.TrimPrefix(lack.Group+"/"+lack.Version, "/")
		name := version
		if lack.Resource != "" {
			name = id
		}
		if !c.serves(lack.Group, lack.Version, func(kind state.Kind) bool { return lack.Resource == "" || kind.ID() == id }) {
			found = append(found, c.lacking(name, lack.Group, i18n.T("%s asked for %s, and the server answered 404.", lack.Actor, strings.TrimSpace(version+" "+lack.Resource))))
		}
	}
	// A client that finds its kind missing from discovery asks no further, and so only its log tells.
	for _, line := range c.Program.Log {
		match := noMatches.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		name, group, version := match[1], match[2], match[3]
		onWire := slices.ContainsFunc(c.API.Conduct.Lacking, func(lack state.Lack) bool { return lack.Group == group && lack.Version == version })
		if !onWire && !c.serves(group, version, func(kind state.Kind) bool { return kind.Name == name }) {
			found = append(found, c.lacking(state.ResourceID(group, strings.ToLower(name)), group, i18n.T("its log says: %s", strings.ReplaceAll(match[0], `\`, ""))))
		}
	}
	return found
}

// noMatches is client-go's error for an unknown kind, perhaps inside a line of JSON.
var noMatches = regexp.MustCompile(`no matches for kind \\?"(\w+)\\?" in version \\?"(?:([\w.-]+)/)?(\w+)\\?"`)

func (c cluster) serves(group, version string, wanted func(state.Kind) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.Kinds)), func(kind state.Kind) bool {
		return kind.Served && kind.Group == group && slices.Contains(kind.Versions, version) && wanted(kind)
	})
}

func (c cluster) lacking(name, group, evidence string) subject {
	repair := i18n.T("apply the CRD that serves it, with object apply FILE or cplab run --apply FILE.")
	// Of the groups under k8s.io, these two are added by CRDs.
	if !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io") && !endsIn(group, []string{"gateway.networking.k8s.io", "snapshot.storage.k8s.io"}) {
		repair = i18n.T("start the lab with --cluster local, which has every built-in kind of its version of Kubernetes.")
	}
	return subject{names: []string{name}, explain: func() []Finding {
		return []Finding{{ID: "kind-lacking", Cause: i18n.T("a program asks for it, and the cluster does not serve it"), Evidence: evidence, Repair: repair}}
	}}
}
