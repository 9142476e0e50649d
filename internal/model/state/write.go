package state

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Write sets what one request sent beside what the server stored.
type Write struct {
	Actor string `json:"actor"`
	// Verb is "create", "update", "patch", "delete" or "deletecollection".
	Verb string `json:"verb"`
	// Resource is a plural name, with "/status" for that subresource.
	Resource string `json:"resource"`
	Name     string `json:"name"`
	DryRun   bool   `json:"dryRun"`
	// Status is the HTTP status. Refusal is the server's message, if it refused.
	Status   int      `json:"status"`
	Refusal  string   `json:"refusal"`
	Warnings []string `json:"warnings"`
	// NoOp is whether the server accepted it, and found nothing to change.
	NoOp bool `json:"noOp"`
	// UID, Generation and ResourceVersion are the object's after the write.
	UID             string `json:"uid"`
	Generation      int64  `json:"generation"`
	ResourceVersion string `json:"resourceVersion"`
	// Fields holds each field that changed, or was not stored as it was sent, by a
	// path such as "spec.ports.0.name".
	Fields map[string]Field `json:"fields"`
}

// What can become of a field in a write.
const (
	FateStored    = "stored"    // as it was sent
	FateDefaulted = "defaulted" // the server filled it in
	FatePruned    = "pruned"    // the server does not know it, and dropped it
	FateIgnored   = "ignored"   // it belongs to the other of the object and its /status
	FateErased    = "erased"    // it was there, and the request left it out
	FateAdmission = "admission" // the webhook changed it
	FateRefused   = "refused"   // it is why the request failed
	FateRewritten = "rewritten" // the server keeps it in another form
	FatePatched   = "patched"   // by a JSON or a strategic patch, which the lab does not read
)

// Field is one field of a Write. Each value is JSON, cut short if it is long, or
// "" where the field is absent.
type Field struct {
	Before string `json:"before"`
	Sent   string `json:"sent"`
	Stored string `json:"stored"`
	// Fate is "stored", "defaulted", "pruned", "ignored", "erased", "admission",
	// "refused", "rewritten" or "patched".
	Fate string `json:"fate"`
	// Reason is the server's, for a field that it refused.
	Reason string `json:"reason"`
	// Characters and Bytes measure a string that was sent, if it is cut short.
	Characters int `json:"characters"`
	Bytes      int `json:"bytes"`
}

// Stored is a custom object as its last write left it. A read can return something
// else, since the server defaults and prunes by the schema of the day.
type Stored struct {
	ResourceVersion string `json:"resourceVersion"`
	// Fields is the object's Leaves.
	Fields map[string]string `json:"fields"`
}

// WebhookRule is one thing that the mutating webhook, which the lab plays, does.
type WebhookRule struct {
	// Resource is a plural name.
	Resource string `json:"resource"`
	Field    string `json:"field"`
	// Set is the field's new value, as JSON. "null" removes the field.
	Set string `json:"set"`
	// When is the only value that it replaces, as JSON, or "" for any and none.
	When string `json:"when"`
}

// Leaves flattens an object into the JSON of each scalar, by path. Of the metadata
// it keeps only labels and finalizers.
func Leaves(object map[string]any) map[string]string {
	leaves := map[string]string{}
	for name, value := range object {
		switch name {
		case "apiVersion", "kind":
		case "metadata":
			metadata, _ := value.(map[string]any)
			for _, kept := range []string{"labels", "finalizers"} {
				if value, present := metadata[kept]; present {
					addLeaves(leaves, name+"."+kept, value)
				}
			}
		default:
			addLeaves(leaves, name, value)
		}
	}
	return leaves
}

func addLeaves(leaves map[string]string, path string, value any) {
	switch node := value.(type) {
	case map[string]any:
		for name, child := range node {
			addLeaves(leaves, path+"."+name, child)
		}
	case []any:
		for i, child := range node {
			addLeaves(leaves, path+"."+strconv.Itoa(i), child)
		}
	default:
		leaves[path] = JSONText(value)
	}
}

// JSONText encodes, for a person to read, a value that was decoded from JSON.
func JSONText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // what was decoded can be encoded
	return strings.TrimSuffix(text.String(), "\n")
}
