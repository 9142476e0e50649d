package gatewayhost

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/internal/loop"
	"github.com/cplab/cplab/lab/wire"
	"github.com/cplab/cplab/lab/xdshost"
)

// Answer is what a client has said about one type of resource.
type Answer struct {
	// Accepted is the version that it last ACKed, or that it had when it connected.
	Accepted string
	// Rejected is the version that it last NACKed, and Reason is why. An ACK clears both.
	Rejected, Reason string
}

// Answers is a client's Answer for each type. A type that it has not answered is absent.
type Answers map[resource.Type]Answer

// answerBook keeps the answers by key. A gateway is meant to have one client; of
// several, the latest to speak is heard.
type answerBook struct {
	conn *host.Conn
	loop atomic.Pointer[loop.Loop] // nil until the informers start

	mu    sync.Mutex
	byKey map[string]Answers
}

// attach queues the keys of the clients that came before the informers. The first list
// does not: it lacks a gateway that was deleted while the process was down.
func (b *answerBook) attach(l *loop.Loop) {
	b.loop.Store(l)
	b.mu.Lock()
	keys := slices.Sorted(maps.Keys(b.byKey))
	b.mu.Unlock()
	for _, key := range keys {
		l.Enqueue(key)
	}
}

func (b *answerBook) of(key string) Answers {
	b.mu.Lock()
	defer b.mu.Unlock()
	return maps.Clone(b.byKey[key])
}

func (b *answerBook) replied(_ context.Context, _ cache.SnapshotCache, reply xdshost.Reply) error {
	b.record(reply.Key, reply.TypeURL, func(answer Answer) Answer {
		switch {
		case !reply.Rejected:
			return Answer{Accepted: reply.Version}
		case answer.Rejected != reply.Version:
			answer.Rejected, answer.Reason = reply.Version, reply.Reason
		}
		return answer
	})
	return nil
}

// record queues key only if the answer is news. The server answers a NACK by
// sending the same version again, so the same NACK comes without end.
func (b *answerBook) record(key string, typeURL resource.Type, change func(Answer) Answer) {
	b.mu.Lock()
	before := b.byKey[key][typeURL]
	after := change(before)
	if after != before {
		if b.byKey[key] == nil {
			b.byKey[key] = Answers{}
		}
		b.byKey[key][typeURL] = after
	}
	b.mu.Unlock()

	if l := b.loop.Load(); l != nil && after != before {
		l.Enqueue(key)
		b.conn.Note(wire.Note{Source: wire.SourceGateway, Kind: wire.NoteAnswer, Subject: key})
	}
}

// resumingCache hears what a client has when it connects. If that is the version
// in the cache, nothing may be sent, and then no ACK would ever say so.
type resumingCache struct {
	cache.Cache
	answers *answerBook
}

// CreateWatch implements cache.Cache.
func (c resumingCache) CreateWatch(request *cache.Request, subscription cache.Subscription, out chan cache.Response) (func(), error) {
	if request.GetResponseNonce() == "" {
		c.answers.record(request.GetNode().GetId(), request.GetTypeUrl(), func(Answer) Answer {
			return Answer{Accepted: request.GetVersionInfo()}
		})
	}
	return c.Cache.CreateWatch(request, subscription, out)
}
