package apigate

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/cplab/cplab/internal/model/state"
)

const (
	longestValue = 48 // characters
	jsonNull     = "null"
)

// comparison is the three forms of an object around one write, each as its leaves.
type comparison struct {
	before, sent, stored map[string]string

	whole    bool     // what was sent stands for the whole object
	opaque   bool     // what was sent is not known
	toStatus bool     // it went through /status
	admitted []string // the paths that the webhook changed
	warnings []string
}

// accepted describes the fields of a write that succeeded.
func (c comparison) accepted() map[string]state.Field {
	paths := map[string]string{}
	for _, form := range []map[string]string{c.before, c.sent, c.stored} {
		maps.Copy(paths, form)
	}
	fields := map[string]state.Field{}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if fate := c.fate(path); fate != "" && len(fields) < state.SampleSize {
			fields[path] = c.field(path, fate)
		}
	}
	return fields
}

// fate returns "" for a field of which there is nothing to tell.
func (c comparison) fate(path string) string {
	before, sent, stored := c.before[path], c.sent[path], c.stored[path]
	asked := sent == stored || sent == jsonNull && stored == ""
	// Where there is a /status path, each path leaves the other's half as it was.
	otherHalf := c.toStatus != within(path, "status") && stored == before
	switch {
	case slices.ContainsFunc(c.admitted, func(field string) bool { return within(path, field) }):
		return state.FateAdmission
	case stored == before && (asked || sent == "" && (otherHalf || !c.whole)):
		return ""
	case c.opaque:
		return state.FatePatched
	case sent == "" && stored == "" && c.whole:
		return state.FateErased
	case asked:
		return state.FateStored
	case c.unknown(path):
		return state.FatePruned
	case otherHalf:
		return state.FateIgnored
	case sent == "" || sent == jsonNull:
		return state.FateDefaulted
	case stored == "" && !slices.Contains([]string{"false", "0", `""`}, sent):
		return state.FatePruned
	}
	return state.FateRewritten // such as a quantity, or a zero that is stored as nothing
}

// unknown reports whether the server warned that it does not know a field.
func (c comparison) unknown(path string) bool {
	return slices.ContainsFunc(c.warnings, func(warning string) bool {
		field, found := strings.CutPrefix(warning, "unknown field ")
		return found && within(path, dotted(strings.Trim(field, `"`)))
	})
}

// refused describes the fields that a refusal blames.
func (c comparison) refused(status metav1.Status) map[string]state.Field {
	fields := map[string]state.Field{}
	if status.Details == nil {
		return fields
	}
	for _, cause := range status.Details.Causes {
		path := dotted(strings.TrimPrefix(cause.Field, ".")) // the conflict of an apply begins with a dot
		// The server blames "<nil>" for the rules that it did not get to.
		if _, blamed := fields[path]; blamed || path == "" || path == "<nil>" {
			continue
		}
		field := c.field(path, state.FateRefused)
		field.Reason = state.Clip(cause.Message)
		fields[path] = field
	}
	return fields
}

func (c comparison) field(path, fate string) state.Field {
	field := state.Field{Before: shorten(c.before[path]), Sent: shorten(c.sent[path]), Stored: shorten(c.stored[path]), Fate: fate}
	var text string
	if field.Sent != c.sent[path] && json.Unmarshal([]byte(c.sent[path]), &text) == nil {
		field.Characters, field.Bytes = utf8.RuneCountInString(text), len(text)
	}
	return field
}

func shorten(value string) string {
	if utf8.RuneCountInString(value) <= longestValue {
		return value
	}
	return string([]rune(value)[:longestValue-1]) + "…"
}

func within(path, field string) bool { return path == field || strings.HasPrefix(path, field+".") }

// dotted turns the server's spec.ports[0].name into spec.ports.0.name.
var dotted = strings.NewReplacer("[", ".", "]", "").Replace
