package explore

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// A fact is named "KIND/NAME PATH". With no path it counts the objects of that name, which is
// more than one only if the name is generated.
func splitFact(fact string) (object, path string) {
	object, path, _ = strings.Cut(fact, " ")
	return object, path
}

func kindOf(object string) string {
	kind, _, _ := strings.Cut(object, "/")
	return kind
}

// What stands for a value that rightly differs from run to run.
const (
	current = "<its generation>"
	behind  = "<an older generation>"
)

var (
	timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?( ?(Z|[+-]\d\d:?\d\d))?`)
	uid       = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	position  = regexp.MustCompile(`\[\d+\]`)
)

func steady(text string) string {
	return uid.ReplaceAllString(timestamp.ReplaceAllString(text, "<time>"), "<uid>")
}

// factsOf is every field of every object, but for what depends on the way there.
func factsOf(objects map[string]state.Object, registry state.Registry) schedule.Facts {
	values := map[string][]string{}
	for key, object := range objects {
		kind := kindOf(key)
		if kind == "lease" || kind == "event" || kind == "customresourcedefinition" || garbage(objects, object, 0) {
			continue
		}
		name := factName(key, object)
		note := func(path, value string) { values[name+" "+path] = append(values[name+" "+path], value) }
		note("", "")
		values[kind+"/* "] = append(values[kind+"/* "], "")
		noteObject(object, note)
	}
	for name, entry := range registry.Entries {
		name = "registration/" + steady(name)
		values[name+" "], values[name+" instance"] = append(values[name+" "], ""), append(values[name+" instance"], entry.Instance)
	}
	facts := schedule.Facts{}
	for fact, all := range values {
		if _, path := splitFact(fact); path == "" {
			facts[fact] = fmt.Sprint(len(all))
		} else {
			facts[fact] = strings.Join(slices.Sorted(slices.Values(all)), ", ")
		}
	}
	return facts
}

// factName is an object's key, with * for the part of its name that the server made up.
func factName(key string, object state.Object) string {
	prefix := object.Body.GetFields()["metadata"].GetStructValue().GetFields()["generateName"].GetStringValue()
	if prefix != "" && strings.HasPrefix(object.Name, prefix) {
		key = strings.TrimSuffix(key, object.Name) + prefix + "*"
	}
	return steady(key)
}

// garbage reports whether a garbage collector would delete an object, since its owners are gone.
func garbage(objects map[string]state.Object, object state.Object, depth int) bool {
	const deepest = 8 // owners can form a ring
	return len(object.Owners) > 0 && depth < deepest && !slices.ContainsFunc(object.Owners, func(owner state.Owner) bool {
		return owner.Status == state.OwnerUnknown || owner.Status == state.OwnerFound && !garbage(objects, objects[owner.Key], depth+1)
	})
}

// outlived lists the objects that belong to an earlier object of their owner's name.
func outlived(objects map[string]state.Object) (keys []string) {
	for _, key := range slices.Sorted(maps.Keys(objects)) {
		object := objects[key]
		if garbage(objects, object, 0) && slices.ContainsFunc(object.Owners, func(o state.Owner) bool { return o.Status == state.OwnerReplaced }) {
			keys = append(keys, key)
		}
	}
	return keys
}

func noteObject(object state.Object, note func(path, value string)) {
	body := object.Body.AsMap()
	metadata, _ := body["metadata"].(map[string]any)
	for _, field := range []string{"labels", "annotations", "finalizers", "deletionTimestamp"} {
		noteValue("metadata."+field, metadata[field], object.Generation, note)
	}
	for _, owner := range object.Owners {
		note("metadata.ownerReferences["+owner.Kind+"]", fmt.Sprintf("%s (%s)", steady(owner.Name), owner.Status))
	}
	for field, value := range body {
		if field != "metadata" && field != "apiVersion" && field != "kind" {
			noteValue(field, value, object.Generation, note)
		}
	}
}

func noteValue(path string, value any, generation int64, note func(path, value string)) {
	switch node := value.(type) {
	case nil:
	case map[string]any:
		for field, child := range node {
			noteValue(path+"."+steady(field), child, generation, note)
		}
	case []any:
		// The order of a list often comes from that of a map, or of events.
		for i, child := range node {
			if item, isObject := child.(map[string]any); isObject {
				kind, _ := item["type"].(string)
				name, _ := item["name"].(string)
				noteValue(fmt.Sprintf("%s[%s]", path, steady(cmp.Or(name, kind, fmt.Sprint(i)))), child, generation, note)
			} else {
				noteValue(path, child, generation, note)
			}
		}
	case float64:
		switch {
		case !strings.HasPrefix(path, "status.") || !strings.HasSuffix(path, ".observedGeneration"):
			note(path, state.JSONText(node))
		case int64(node) == generation:
			note(path, current)
		default:
			note(path, behind)
		}
	default:
		note(path, steady(state.JSONText(node)))
	}
}

// ignored reports whether one of a scenario's patterns covers a fact.
func ignored(patterns []string, fact string) bool {
	object, path := splitFact(fact)
	whole := strings.TrimSuffix(kindOf(object)+"."+path, ".")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		kind, field, _ := strings.Cut(pattern, ".")
		rest, found := strings.CutPrefix(whole, strings.TrimSuffix(strings.ToLower(kind)+"."+field, "."))
		return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
	})
}

// derived lists, as facts name them, the objects that are made for the one with a key: those that
// it owns, and those with no owner that are named after it.
func derived(objects map[string]state.Object, key string) (names []string) {
	for otherKey, other := range objects {
		owned := slices.ContainsFunc(other.Owners, func(o state.Owner) bool { return o.Key == key && o.Status == state.OwnerFound })
		namesake := len(other.Owners) == 0 && kindOf(otherKey) != kindOf(key) && other.Namespace == objects[key].Namespace &&
			strings.Contains("-"+other.Name+"-", "-"+objects[key].Name+"-")
		if owned || namesake {
			names = append(names, factName(otherKey, other))
		}
	}
	return names
}
