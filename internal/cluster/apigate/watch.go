package apigate

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/watch"

	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/state"
)

// watchSet is the controller's watches. Its zero value has none.
type watchSet struct{}

// watchEvent is one line of a watch's reply.
type watchEvent struct {
	Type   watch.EventType `json:"type"`
	Object json.RawMessage `json:"object"`
}

// relayWatch returns a body with the same events as upstream, each of which is
// recorded as it passes.
func (g *Gate) relayWatch(ctx context.Context, x *exchange, upstream io.ReadCloser) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		// The proxy closes the reader and cancels upstream when the client leaves.
		defer writer.Close()
		defer upstream.Close()
		decoder, encoder := json.NewDecoder(upstream), json.NewEncoder(writer)
		for {
			var event watchEvent
			if decoder.Decode(&event) != nil {
				return
			}
			g.recordWatchEvent(ctx, x, event)
			if encoder.Encode(event) != nil {
				return
			}
		}
	}()
	return reader
}

func (g *Gate) recordWatchEvent(ctx context.Context, x *exchange, event watchEvent) {
	object := decodeObject(event.Object)
	if event.Type == watch.Bookmark || object == nil {
		return
	}
	name, gist := subject(object.GetNamespace(), object.GetName()), mirror.Gist(object, "")
	// An event can overtake the reply to the write that caused it. On the timeline,
	// the cause must come first.
	_ = g.store.Await(ctx, func() bool {
		return !slices.ContainsFunc(g.writing, func(write *exchange) bool { return write.resource == x.resource && write.subject() == name })
	})
	g.store.Emit(state.Event{
		Source: state.SourceAPI, Kind: string(event.Type), Actor: x.actor, Type: x.path(), Subject: name,
		Version: object.GetResourceVersion(), Gist: gist, Failed: event.Type == watch.Error,
		Summary: strings.TrimSpace(fmt.Sprintf("<- %s %s/%s  %s", event.Type, x.path(), name, gist)),
	}, detailOf(section{string(event.Type), event.Object}))
}
