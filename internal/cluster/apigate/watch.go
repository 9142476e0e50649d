package apigate

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/instances"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/model/state"
)

// watchEvent is one line of a watch's reply.
type watchEvent struct {
	Type   watch.EventType `json:"type"`
	Object json.RawMessage `json:"object"`

	decoded *unstructured.Unstructured
}

// endsList reports whether e is the bookmark that follows a streaming list's objects.
func (e watchEvent) endsList() bool {
	return e.Type == watch.Bookmark && e.decoded.GetAnnotations()[metav1.InitialEventsAnnotationKey] == "true"
}

// matters is false for a plain bookmark, which a server may send at any time, or never.
func (e watchEvent) matters() bool { return e.Type != watch.Bookmark || e.endsList() }

func (e watchEvent) subject() string {
	return state.Subject(e.decoded.GetNamespace(), e.decoded.GetName())
}

// stream is one open watch. The store's lock guards it.
type stream struct {
	resource string
	held     []watchEvent
	out      []watchEvent // let through, and not yet written
	arrived  uint64       // the newest resourceVersion from the server
	passed   uint64       // the newest that was let through
	drained  bool         // no more will arrive
}

func (s *stream) pass(events ...watchEvent) {
	s.out = append(s.out, events...)
	for _, event := range events {
		if event.matters() {
			s.passed = max(s.passed, mirror.Revision(event.decoded.GetResourceVersion()))
		}
	}
}

// relayWatch returns a body with the same events as upstream, in the same order.
// Each is recorded as it passes, and the controller's may be held first.
func (g *Gate) relayWatch(ctx context.Context, x *exchange, upstream io.ReadCloser) io.ReadCloser {
	s := &stream{resource: x.resource.Resource}
	if x.actor == Controller {
		g.store.Update(func() { g.watches.open = append(g.watches.open, s) })
	}
	reader, writer := io.Pipe()
	go g.receiveEvents(x, s, upstream)
	go func() {
		// The proxy closes the reader and cancels ctx when the client leaves.
		defer writer.Close()
		defer upstream.Close()
		defer g.store.Update(func() {
			g.watches.open = slices.DeleteFunc(g.watches.open, func(open *stream) bool { return open == s })
		})
		g.sendEvents(ctx, x, s, json.NewEncoder(writer))
	}()
	return reader
}

func (g *Gate) receiveEvents(x *exchange, s *stream, upstream io.Reader) {
	defer g.store.Update(func() { s.drained = true })
	for decoder := json.NewDecoder(upstream); ; {
		var event watchEvent
		if decoder.Decode(&event) != nil {
			return
		}
		if event.decoded = decodeObject(event.Object); event.decoded == nil {
			event.decoded = &unstructured.Unstructured{}
		}
		g.store.Update(func() {
			if s.drained { // the lab has ended it
				return
			}
			if x.actor == Controller && event.Type != watch.Error {
				g.watches.learnKind(s.resource, event.decoded.GroupVersionKind())
				s.arrived = max(s.arrived, mirror.Revision(event.decoded.GetResourceVersion()))
			}
			if x.actor != Controller || !g.watches.held[s.resource] {
				s.pass(event)
			} else if event.matters() {
				s.held = append(s.held, event)
			}
		})
	}
}

func (g *Gate) sendEvents(ctx context.Context, x *exchange, s *stream, encoder *json.Encoder) {
	for {
		var batch []watchEvent
		err := g.store.Await(ctx, func() bool {
			batch = s.out
			return len(batch) > 0 || s.drained && len(s.held) == 0
		})
		if err != nil || len(batch) == 0 {
			return
		}
		for _, event := range batch {
			g.recordWatchEvent(ctx, x, event)
			if x.actor == Controller && (event.Type == watch.Added || event.Type == watch.Modified) {
				g.hooks.Showing(ctx, x.resource, event.decoded)
			}
			if encoder.Encode(event) != nil {
				return
			}
		}
		g.store.Update(func() { s.out = slices.Clone(s.out[len(batch):]) })
	}
}

func (g *Gate) recordWatchEvent(ctx context.Context, x *exchange, event watchEvent) {
	object := event.decoded
	record := state.Event{Source: state.SourceAPI, Kind: string(event.Type), Actor: x.actor, Type: x.path(), Version: object.GetResourceVersion()}
	switch {
	case event.endsList():
		record.Summary = fmt.Sprintf("<- BOOKMARK %s  initial-events-end", x.path())
	case event.Type == watch.Bookmark:
		return
	case event.Type == watch.Error:
		var status metav1.Status
		_ = json.Unmarshal(event.Object, &status) // the detail shows whatever it is
		record.Status, record.Failed, record.Injected = int(status.Code), true, status.Message == expiredMessage
		record.Summary = fmt.Sprintf("<- ERROR %s  %d %s", x.path(), status.Code, status.Message)
		if record.Injected {
			record.Message = i18n.Verbatim(fmt.Sprintf("<- ERROR %s  %d %s", x.path(), status.Code, tooOld)).Then(i18n.Say(" (injected by the lab)"))
		}
	default:
		record.Subject, record.GistMessage = event.subject(), instances.Gist(object, "")
		record.Message = withGist(i18n.Verbatim(fmt.Sprintf("<- %s %s/%s", event.Type, x.path(), record.Subject)), record.GistMessage)
	}
	// An event can overtake the reply to the write that caused it. On the timeline,
	// the cause must come first.
	_ = g.store.Await(ctx, func() bool {
		return !slices.ContainsFunc(g.writing, func(write *exchange) bool { return write.resource == x.resource && write.subject() == record.Subject })
	})
	g.store.Locked(func() { g.activity.noteEvent(x, record) })
	detail := detailOf(section{string(event.Type), x.reply(event.Object)})
	g.store.Record(func(emit state.Emit) {
		g.conduct.reads.sent(x, event)
		emit(record, detail)
	})
}
