package apigate

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
)

const keptWrites = 40

// writeLog is what the gate remembers of writes. The store's lock guards it.
type writeLog struct {
	recent []state.Write
	last   state.Write
	noOps  map[string]int
	stored map[string]state.Stored
}

func newWriteLog() writeLog {
	return writeLog{noOps: map[string]int{}, stored: map[string]state.Stored{}}
}

func (l *writeLog) add(write state.Write) {
	write.Name, write.Refusal = state.Clip(write.Name), state.Clip(write.Refusal)
	l.recent = append(l.recent[max(0, len(l.recent)+1-keptWrites):], write)
	if write.Actor == User {
		l.last = write
	}
	if write.NoOp {
		l.noOps[write.Actor]++
	}
}

// remember keeps what a successful write left of a custom object.
func (l *writeLog) remember(x *exchange, reply *unstructured.Unstructured) {
	if !x.custom() || x.dryRun || x.deletes() || x.subresource == "scale" {
		return
	}
	key := strings.ToLower(reply.GetKind()) + "/" + state.Subject(reply.GetNamespace(), reply.GetName())
	if _, known := l.stored[key]; !known && len(l.stored) == state.SampleSize {
		delete(l.stored, slices.MinFunc(slices.Collect(maps.Keys(l.stored)), func(a, b string) int {
			return int(mirror.Revision(l.stored[a].ResourceVersion) - mirror.Revision(l.stored[b].ResourceVersion))
		}))
	}
	l.stored[key] = state.Stored{ResourceVersion: reply.GetResourceVersion(), Fields: state.Leaves(reply.Object)}
}

func (l *writeLog) fill(gate *state.APIGate) {
	gate.Recent, gate.Last = slices.Clone(l.recent), l.last
	gate.NoOps, gate.Stored = maps.Clone(l.noOps), maps.Clone(l.stored)
}

func (x *exchange) newWrite(status int) state.Write {
	return state.Write{Actor: x.actor, Verb: x.verb, Resource: x.path(), Name: x.subject(), DryRun: x.dryRun, Status: status}
}

// describe sets a write beside the server's response, whose body has been read.
func (x *exchange) describe(response *http.Response, body []byte, reply *unstructured.Unstructured) state.Write {
	write := x.newWrite(response.StatusCode)
	warnings, _ := utilnet.ParseWarningHeaders(response.Header.Values("Warning"))
	for _, warning := range warnings {
		write.Warnings = append(write.Warnings, warning.Text)
	}
	sent := x.fields()
	c := comparison{
		sent: state.Leaves(sent), whole: x.verb != "patch", opaque: sent == nil,
		toStatus: x.subresource == "status", admitted: x.admitted, warnings: write.Warnings,
	}
	if x.before != nil {
		c.before = state.Leaves(x.before.Object)
	}

	if response.StatusCode >= http.StatusBadRequest {
		var status metav1.Status
		if json.Unmarshal(body, &status) != nil {
			status.Message = strings.TrimSpace(string(body)) // such as "404 page not found"
		}
		if x.forSecrets() {
			write.Refusal, write.Warnings = secret.Refusal(status), nil
		} else {
			write.Refusal, write.Fields = status.Message, c.refused(status)
		}
		return write
	}
	if reply == nil || x.deletes() {
		return write
	}
	write.UID, write.Generation, write.ResourceVersion = string(reply.GetUID()), reply.GetGeneration(), reply.GetResourceVersion()
	// The write that takes the last finalizer off a dying object deletes it, under its old resourceVersion.
	write.NoOp = !x.dryRun && x.before != nil && x.before.GetResourceVersion() == write.ResourceVersion &&
		len(x.before.GetFinalizers()) == len(reply.GetFinalizers())
	// A schema's hundreds of leaves would bury the objects that it is about.
	if x.resource != mirror.CRDs.GroupResource() {
		c.stored = state.Leaves(reply.Object)
		write.Fields = c.accepted()
	}
	if x.forSecrets() {
		stripAccepted(write.Fields)
	}
	return write
}
