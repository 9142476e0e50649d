package why

import (
	"maps"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// cluster is a state with all of its objects, and not only the sample.
type cluster struct {
	*state.State
	objects map[string]state.Object
	keys    []string // sorted
}

func clusterSubjects(s *state.State) []subject {
	c := cluster{State: s, objects: s.Every()}
	c.keys = slices.Sorted(maps.Keys(c.objects))
	// Of two findings with one cause, that of the earlier subject is kept.
	return slices.Concat(c.instanceSubjects(), c.objectSubjects(), c.wireSubjects(), c.lackSubjects(), c.storeSubjects())
}

// about returns the subject with a key, such as kettle/blue, whose kind is a key of Kinds.
func (c cluster) about(resource, key string, explain func() []Finding) subject {
	_, own, _ := strings.Cut(key, "/")
	names := []string{key}
	if resource == "pods" && own != "" { // which also goes by its key in a store
		if names = append(names, own); !strings.Contains(own, "/") {
			names = append(names, "default/"+own)
		}
	}
	return subject{names: names, explain: explain, spelt: func(name string) bool {
		kindName, rest, _ := strings.Cut(name, "/")
		return state.ShortKey(rest) == own && slices.ContainsFunc(state.KindsNamed(c.Kinds, kindName), func(kind state.Kind) bool { return kind.ID() == resource })
	}}
}

func (c cluster) objectSubjects() (found []subject) {
	for _, key := range c.keys {
		object := c.objects[key]
		found = append(found, c.about(object.Resource, key, func() []Finding {
			switch {
			case object.Kind == crdKind:
				return c.explainCRD(key, object)
			case object.Deleting:
				return append(c.explainDeletion(key, object), explainOwners(key, object)...)
			}
			return append(explainOwners(key, object), c.explainStatus(object)...)
		}))
	}
	return found
}

// beyondSample answers for an object that a recording may have left out, or returns nil.
func beyondSample(s *state.State, name string) []Finding {
	kindName, _, isObject := strings.Cut(name, "/")
	for _, kind := range state.KindsNamed(s.Kinds, kindName) {
		var finding Finding
		switch {
		case !isObject:
			return nil
		case kind.Unreadable != "":
			finding = unreadable(kind)
		case kind.Served && !kind.Watched:
			finding = unjudged(i18n.T("the lab has not listed %s.", kind.ID()))
		case s.Counts[kind.Prefix] > state.SampleSize && len(s.Every()) == len(s.Objects):
			finding = unjudged(i18n.T("a recording holds only the first %d objects of a kind.", state.SampleSize))
		default:
			continue
		}
		finding.Subject = name
		return []Finding{finding}
	}
	return nil
}

func waitsForFinalizer(object state.Object, repair string) Finding {
	return Finding{
		ID: "stuck-on-finalizer", Cause: i18n.T("it was deleted, and waits for a finalizer"),
		Evidence: i18n.T("it has a deletionTimestamp, and the server keeps it until these are removed: %s.", strings.Join(object.Finalizers, ", ")),
		Repair:   repair,
	}
}

func (c cluster) explainDeletion(key string, object state.Object) []Finding {
	if len(object.Finalizers) == 0 {
		return []Finding{unjudged(i18n.T("it is being deleted, and has no finalizer left."))}
	}
	return []Finding{waitsForFinalizer(object, c.finalizerRepair(key, object))}
}

func (c cluster) finalizerRepair(key string, object state.Object) string {
	skip := i18n.T("To skip its clean-up: object patch %s metadata.finalizers=null", key)
	if obstacle := c.obstacle(c.Kinds[object.Resource].Resource); obstacle != "" {
		return obstacle + "\n" + skip
	}
	return i18n.T("run the controller that owns the finalizer.") + " " + skip
}

func explainOwners(key string, object state.Object) []Finding {
	var findings []Finding
	for _, owner := range object.Owners {
		disown := "object patch " + key + " metadata.ownerReferences=null"
		finding := Finding{
			ID: "owner-" + owner.Status, Cause: i18n.T("its owner, %s %s, cannot be resolved", owner.Kind, owner.Name),
			Repair: i18n.T("a garbage collector would delete an object with no owner left, and the embedded cluster has none; run: object delete %s", key),
		}
		switch owner.Status {
		case state.OwnerGone:
			finding.Evidence = i18n.T("no %s has that name or the UID %s.", owner.Kind, owner.UID)
		case state.OwnerReplaced:
			finding.Evidence = i18n.T("the reference has the UID %s, and %s is another object with the same name.", owner.UID, owner.Key)
		case state.OwnerElsewhere:
			finding.Evidence = i18n.T("the UID is that of %s, but an owner is looked for only in the object's own namespace.", owner.Key)
			finding.Repair = i18n.T("clean up with a finalizer instead. Before a garbage collector deletes the object, run: %s", disown)
		default:
			continue
		}
		if len(object.Owners) > 1 {
			finding.Repair = i18n.T("remove that one of its references, as with kubectl edit.")
		}
		findings = append(findings, finding)
	}
	return findings
}

// obstacle says what is known to keep the controller of a resource from its work, or returns "".
func (c cluster) obstacle(plural string) string {
	switch {
	case c.Code.Crash != "":
		return i18n.T("the code under study has ended; run: code restart")
	case len(c.API.Held) > 0:
		return i18n.T("a request is held; run: api release")
	case c.watchHeld(plural):
		return i18n.T("the controller's watch is held; run: watch release %s", plural)
	case len(c.API.Rules) > 0 && slices.ContainsFunc(c.API.Conduct.Streaks, func(streak state.Streak) bool { return streak.Injected }):
		return i18n.T("the lab is failing the controller's requests; run: api release")
	}
	if _, queued := c.Informers[plural]; !queued {
		return ""
	}
	switch {
	case c.Queue.Paused:
		return i18n.T("the controller is paused; run: controller resume")
	case c.Registry.Failing:
		return i18n.T("the registry is failing; run: registry release")
	case len(c.Queue.Retries) > 0:
		return i18n.T("mend what makes the round fail: %s", c.Queue.Retries[0].Error)
	}
	return ""
}

func (c cluster) watchHeld(plural string) bool {
	return c.Informers[plural].Watch.Behind > 0 ||
		slices.ContainsFunc(c.Program.Watches, func(watch state.ProgramWatch) bool { return watch.Resource == plural && watch.Behind > 0 })
}

// prompt says how to get the controller of a resource to act.
func (c cluster) prompt(plural string) string {
	watching := slices.ContainsFunc(c.Program.Watches, func(watch state.ProgramWatch) bool { return watch.Resource == plural })
	switch obstacle := c.obstacle(plural); {
	case obstacle != "":
		return obstacle
	case !slices.Contains(c.Parts, state.PartProgram):
		return i18n.T("the lab runs no controller for it; start yours with cplab run -- COMMAND.")
	case !watching:
		return i18n.T("the program has never watched %s; see its log.", plural)
	}
	return i18n.T("the program has been sent the change; see its log, and make each round end by writing status.observedGeneration.")
}
