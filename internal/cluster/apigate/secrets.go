package apigate

import (
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
)

func (x *exchange) forSecrets() bool {
	return x.resource == schema.GroupResource{Resource: secret.Resource}
}

// request is what the timeline may keep of the request. For a Secret that is nothing,
// since a patch or a mistake can put a value anywhere.
func (x *exchange) request() []byte {
	if x.forSecrets() && len(x.body) > 0 {
		return []byte(state.JSONText(secret.Withheld))
	}
	return x.body
}

// reply is what the timeline may keep of a reply, or of the object in a watch event.
func (x *exchange) reply(body []byte) []byte {
	if !x.forSecrets() || len(body) == 0 {
		return body
	}
	switch object := decodeObject(body); {
	case object != nil && object.GetKind() == "Secret":
		secret.Strip(object)
		return []byte(state.JSONText(object.Object))
	case object != nil && object.GetKind() == "Status":
		var status metav1.Status
		_ = json.Unmarshal(body, &status) // an empty one is withheld like any other
		if status.Status == metav1.StatusSuccess {
			return body
		}
		return []byte(state.JSONText(secret.Refusal(status)))
	}
	return []byte(state.JSONText(secret.Withheld)) // such as a Table, whose rows have annotations
}

// stripAccepted keeps what became of each field of a Secret, but no value, nor its length.
func stripAccepted(fields map[string]state.Field) {
	for path, field := range fields {
		if !secret.Open(path) {
			fields[path] = state.Field{Before: withheld(field.Before), Sent: withheld(field.Sent), Stored: withheld(field.Stored), Fate: field.Fate}
		}
	}
}

// shownRules is the webhook's rules, without what they write into Secrets.
func shownRules(rules []state.WebhookRule) []state.WebhookRule {
	shown := slices.Clone(rules)
	for i, rule := range shown {
		if rule.Resource == secret.Resource && !secret.Open(rule.Field) {
			shown[i].Set, shown[i].When = withheld(rule.Set), withheld(rule.When)
		}
	}
	return shown
}

// withheld replaces a value in JSON, unless it is absent.
func withheld(value string) string {
	if value == "" || value == jsonNull {
		return value
	}
	return state.JSONText(secret.Withheld)
}
