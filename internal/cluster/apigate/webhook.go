package apigate

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/cplab/cplab/internal/model/state"
)

// SetWebhook replaces the rules of the mutating webhook that the gate plays. The
// gate plays it because a cluster in a container cannot call back to loopback.
// It is not shown writes to subresources.
func (g *Gate) SetWebhook(rules []state.WebhookRule) {
	g.store.Update(func() { g.webhook = slices.Clone(rules) })
}

// Webhook returns the rules, with the values that the state withholds.
func (g *Gate) Webhook() (rules []state.WebhookRule) {
	g.store.Locked(func() { rules = slices.Clone(g.webhook) })
	return rules
}

// webhook is the rules that apply to one request.
type webhook []state.WebhookRule

func (g *Gate) webhookFor(x *exchange) (rules webhook) {
	g.store.Locked(func() {
		for _, rule := range g.webhook {
			if rule.Resource == x.path() {
				rules = append(rules, rule)
			}
		}
	})
	return rules
}

// mutate applies the rules to an object, and returns the paths that it changed.
// A rule applies only where its field's parent exists.
func (w webhook) mutate(object map[string]any) []string {
	return w.edit(object, true, func(parent map[string]any, name string) { delete(parent, name) })
}

// mutateMergePatch is mutate for just the fields that a merge patch names.
func (w webhook) mutateMergePatch(patch map[string]any) []string {
	return w.edit(patch, false, func(parent map[string]any, name string) { parent[name] = nil })
}

func (w webhook) edit(object map[string]any, adds bool, remove func(parent map[string]any, name string)) (changed []string) {
	for _, rule := range w {
		steps := strings.Split(rule.Field, ".")
		name := steps[len(steps)-1]
		if insertItem(object, steps, rule) {
			changed = append(changed, rule.Field)
			continue
		}
		parent, found := descend(object, steps[:len(steps)-1]).(map[string]any)
		current, present := parent[name]
		text := state.JSONText(current)
		if !found || !present && !adds || text == rule.Set || rule.When != "" && text != rule.When {
			continue
		}
		var value any
		if _ = json.Unmarshal([]byte(rule.Set), &value); value == nil {
			remove(parent, name)
		} else {
			parent[name] = value
		}
		changed = append(changed, rule.Field)
	}
	return changed
}

// insertItem carries out a rule whose field ends in a list's index. As a JSON patch's
// add does, it moves the later items along, but it adds nothing that the list has.
func insertItem(object map[string]any, steps []string, rule state.WebhookRule) bool {
	at, err := strconv.Atoi(steps[len(steps)-1])
	if err != nil || len(steps) < 2 || rule.When != "" {
		return false
	}
	parent, _ := descend(object, steps[:len(steps)-2]).(map[string]any)
	name := steps[len(steps)-2]
	list, isList := parent[name].([]any)
	var item any
	if _ = json.Unmarshal([]byte(rule.Set), &item); !isList || item == nil || at < 0 || at > len(list) ||
		slices.ContainsFunc(list, func(have any) bool { return state.JSONText(have) == rule.Set }) {
		return false
	}
	parent[name] = slices.Insert(list, at, item)
	return true
}

// descend follows field names and list indices, and returns nil where they end.
func descend(node any, steps []string) any {
	for _, step := range steps {
		switch parent := node.(type) {
		case map[string]any:
			node = parent[step]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(parent) {
				return nil
			}
			node = parent[i]
		default:
			return nil
		}
	}
	return node
}
