package explore

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// earlyClaim looks in one passing state for a status that confirms the generation which a step
// brought, while an object that is made for it has yet to be written. It returns the key of the
// one, and what is lacking in the other.
func (r *reference) earlyClaim(step int, objects map[string]state.Object) (key string, lacking []schedule.Difference) {
	var before checkpoint
	if step > 0 {
		before = r.steps[step-1]
	}
	after := r.steps[step]
	var facts schedule.Facts
	for _, key := range slices.Sorted(maps.Keys(objects)) {
		object, final := objects[key], after.objects[key]
		brought := before.objects[key].UID != final.UID || before.objects[key].Generation != final.Generation
		if object.Deleting || object.Generation == 0 || object.Generation != final.Generation || !brought || !writes(after.Writes, key) {
			continue
		}
		if facts == nil {
			facts = factsOf(objects, state.Registry{})
		}
		if !confirms(statusOf(facts, key), statusOf(before.facts, key), statusOf(after.facts, key)) {
			continue
		}
		made := derived(after.objects, key)
		lacking = slices.DeleteFunc(r.differences(step, facts), func(d schedule.Difference) bool {
			name, path := splitFact(d.Fact)
			if len(made) == 0 { // its status is then all its work
				return name != key || !strings.HasPrefix(path, "status.") || !echoesOldSpec(d, key, before.facts, after.facts)
			}
			written := slices.ContainsFunc(after.Writes, func(w schedule.Write) bool { return w.Changed && kindOf(w.Key) == kindOf(name) })
			return !slices.Contains(made, name) || !written || writes(after.Changes, name) ||
				strings.HasPrefix(path, "status.") || d.Want == before.facts[d.Fact] || path == "" && !d.Missing
		})
		if len(lacking) > 0 {
			return key, lacking
		}
	}
	return "", nil
}

// echoesOldSpec reports whether a field has the value that one of the spec had, and should have its new one.
func echoesOldSpec(d schedule.Difference, key string, before, after schedule.Facts) bool {
	return slices.ContainsFunc(after.Differences(before), func(change schedule.Difference) bool {
		return strings.HasPrefix(change.Fact, key+" spec.") && !change.Missing && change.Want == d.Want && change.Got == d.Got
	})
}

func writes(all []schedule.Write, key string) bool {
	return slices.ContainsFunc(all, func(w schedule.Write) bool { return w.Key == key })
}

// statusOf returns the facts of an object's status, by path.
func statusOf(facts schedule.Facts, key string) map[string]string {
	status := map[string]string{}
	for fact, value := range facts {
		if path, found := strings.CutPrefix(fact, key+" status."); found {
			status[path] = value
		}
	}
	return status
}

var (
	// verdictField is a field of a status that says whether the work is done.
	verdictField = regexp.MustCompile(`^(phase|state|ready|conditions\[.*\]\.(status|reason|observedGeneration))$`)
	unfinished   = regexp.MustCompile(`(?i)pending|progress|reconciling|creating|updating|waiting|provisioning|initiali[sz]ing|not.?ready|fail|error|degraded|stalled`)
)

// confirms reports whether a status is the program's last word on the current generation. Many
// programs rightly record a generation as they begin on it, beside a condition that says so; the
// status must therefore say all that the final one does, and nothing of its own.
func confirms(status, previous, final map[string]string) bool {
	var claims, hasConditions, hasTrue bool
	for path, value := range status {
		claims = claims || value == current
		if verdict := verdictField.MatchString(path) || value == "true" || value == "false"; value != final[path] && (verdict || value != previous[path]) {
			return false
		}
	}
	for path, value := range final {
		if verdictField.MatchString(path) && status[path] != value || (path == "phase" || path == "state") && unfinished.MatchString(value) || path == "ready" && value == "false" {
			return false
		}
		if strings.HasPrefix(path, "conditions[") && strings.HasSuffix(path, "].status") {
			hasConditions, hasTrue = true, hasTrue || value == `"True"` && !unfinished.MatchString(path)
		}
	}
	return claims && (hasTrue || !hasConditions)
}
