package recording

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"regexp"
	"strings"

	"github.com/cplab/cplab/internal/state"
)

const (
	redacted = "[redacted]"
	// shortestSecret keeps a value such as "true" from being struck out of every sentence.
	shortestSecret = 6
)

// keys matches a private key, and any PEM block in base64, which could be one.
var keys = regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*PRIVATE KEY-----|$)|LS0tLS1CRUdJTi[\w+/=]*`)

// redactor keeps what a user put in a Secret, or in a resource file, out of a
// recording. The lab's own tokens are in no state to begin with.
type redactor struct{ values map[string]bool }

func isSecret(event state.Event) bool { return event.Type == "secrets" }

var secretManifest = regexp.MustCompile(`kind"?: *"?Secret\b`)

// withoutSecret withholds a text that shows a Secret, whose values may be too short to find.
func withoutSecret(text string) string {
	if secretManifest.MatchString(text) {
		return redacted
	}
	return text
}

// learn remembers the values of the cluster's Secrets, which may also turn up in
// a command, in its output, or in another object.
func (r *redactor) learn(s *state.State) {
	if r.values == nil {
		r.values = map[string]bool{}
	}
	for _, object := range s.Objects {
		if object.Kind != "Secret" {
			continue
		}
		for _, field := range []string{"data", "stringData"} {
			for _, value := range object.Body.GetFields()[field].GetStructValue().GetFields() {
				r.values[value.GetStringValue()] = true
				if plain, err := base64.StdEncoding.DecodeString(value.GetStringValue()); err == nil {
					r.values[string(plain)] = true
				}
			}
		}
	}
}

// write writes f as one line, in one call, with every string in it redacted.
func (r *redactor) write(out io.Writer, f frame) error {
	encoded, err := json.Marshal(f)
	if err != nil {
		return err
	}
	var tree any
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	if err := decoder.Decode(&tree); err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(r.redact(tree))
}

func (r *redactor) redact(node any) any {
	switch node := node.(type) {
	case string:
		for value := range r.values {
			if len(value) >= shortestSecret {
				node = strings.ReplaceAll(node, value, redacted)
			}
		}
		return keys.ReplaceAllString(node, redacted)
	case []any:
		for i, element := range node {
			node[i] = r.redact(element)
		}
	case map[string]any:
		if node["kind"] == "Secret" {
			delete(node, "data")
			delete(node, "stringData")
		}
		if node["resource"] == "secrets" { // a write, with what was sent and stored
			delete(node, "fields")
		}
		for key, value := range node {
			node[key] = r.redact(value)
		}
	}
	return node
}
