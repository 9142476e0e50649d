package xdshost

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"google.golang.org/grpc/metadata"

	"github.com/cplab/cplab/lab/wire"
)

// tracker stands between the server and the cache to see each watch, of which
// the library itself gives only counts. The cache answers into a channel of the
// tracker's, one per stream, and the tracker passes the answers on in order.
//
// Lock order: the cache's lock is never taken while mu is held.
type tracker struct {
	cache.Cache
	hash    cache.NodeHash
	changed func()

	mu       sync.Mutex
	streams  map[int64]*stream          // by the server's number
	arriving map[*cache.Request]*stream // between OnStreamRequest and CreateWatch
	wakes    int
}

type stream struct {
	gateID   int64
	progress wire.StreamProgress
	nonces   map[string]string // the last one sent, by type URL
	watches  map[string]*watch // by type URL
	answers  chan cache.Response
	flushes  chan chan struct{}
	closed   chan struct{}
}

type watch struct {
	request *cache.Request
	server  chan<- cache.Response
	phase   phase
}

type phase int

const (
	opening  phase = iota // inside CreateWatch
	parked                // waiting for a change
	answered              // by the cache; the server has yet to send it
)

// answerBuffer exceeds the number of types, so that the cache never blocks on
// the tracker: a stream has one watch per type, and each is answered once.
const answerBuffer = 32

func newTracker(inner cache.Cache, hash cache.NodeHash, changed func()) *tracker {
	return &tracker{
		Cache: inner, hash: hash, changed: changed,
		streams: map[int64]*stream{}, arriving: map[*cache.Request]*stream{},
	}
}

func (t *tracker) update(change func()) {
	t.mu.Lock()
	change()
	t.mu.Unlock()
	t.changed()
}

func (t *tracker) callbacks() server.Callbacks {
	return server.CallbackFuncs{
		StreamOpenFunc:     t.streamOpened,
		StreamClosedFunc:   t.streamClosed,
		StreamRequestFunc:  t.requestReceived,
		StreamResponseFunc: t.responseSent,
	}
}

func (t *tracker) streamOpened(ctx context.Context, id int64, _ string) error {
	s := &stream{
		nonces: map[string]string{}, watches: map[string]*watch{},
		answers: make(chan cache.Response, answerBuffer),
		flushes: make(chan chan struct{}), closed: make(chan struct{}),
	}
	for _, value := range metadata.ValueFromIncomingContext(ctx, wire.StreamHeader) {
		s.gateID, _ = strconv.ParseInt(value, 10, 64)
	}
	t.update(func() { t.streams[id] = s })
	go t.relay(s)
	return nil
}

func (t *tracker) streamClosed(id int64, _ *core.Node) {
	t.update(func() {
		close(t.streams[id].closed)
		delete(t.streams, id)
	})
}

func (t *tracker) requestReceived(id int64, request *discovery.DiscoveryRequest) error {
	key := t.hash.ID(request.GetNode())
	t.update(func() {
		s := t.streams[id]
		s.progress.Key = key
		s.progress.Requests++
		// The server ignores a request that does not echo its last nonce.
		if nonce := s.nonces[request.GetTypeUrl()]; nonce == "" || nonce == request.GetResponseNonce() {
			t.arriving[request] = s
			s.watches[request.GetTypeUrl()] = &watch{request: request}
		}
	})
	return nil
}

func (t *tracker) responseSent(_ context.Context, id int64, _ *discovery.DiscoveryRequest, response *discovery.DiscoveryResponse) {
	t.update(func() {
		s := t.streams[id]
		s.progress.Responses++
		s.nonces[response.GetTypeUrl()] = response.GetNonce()
		delete(s.watches, response.GetTypeUrl())
	})
}

// CreateWatch implements cache.Cache.
func (t *tracker) CreateWatch(request *cache.Request, subscription cache.Subscription, out chan cache.Response) (func(), error) {
	t.mu.Lock()
	s := t.arriving[request]
	delete(t.arriving, request)
	w := s.watches[request.GetTypeUrl()]
	w.server = out
	t.mu.Unlock()

	cancel, err := t.Cache.CreateWatch(request, subscription, s.answers)
	s.flush()
	t.update(func() {
		if w.phase == opening {
			w.phase = parked
		}
	})
	return cancel, err
}

// relay passes the cache's answers to the server until the stream closes.
func (t *tracker) relay(s *stream) {
	for {
		select {
		case answer := <-s.answers:
			t.pass(s, answer)
		case done := <-s.flushes:
			for len(s.answers) > 0 {
				t.pass(s, <-s.answers)
			}
			close(done)
		case <-s.closed:
			return
		}
	}
}

func (t *tracker) pass(s *stream, answer cache.Response) {
	t.update(func() {
		w := s.watches[answer.GetRequest().GetTypeUrl()]
		if w == nil || w.request != answer.GetRequest() {
			return // replaced by a newer request; the server would drop it too
		}
		if w.phase == parked {
			t.wakes++
		}
		w.phase = answered
		w.server <- answer // buffered by the server for this one answer
	})
}

// flush returns once every answer given so far has been accounted for.
func (s *stream) flush() {
	done := make(chan struct{})
	select {
	case s.flushes <- done:
		<-done
	case <-s.closed:
	}
}

func (t *tracker) flush() {
	t.mu.Lock()
	streams := slices.Collect(maps.Values(t.streams))
	t.mu.Unlock()
	for _, s := range streams {
		s.flush()
	}
}

// woken counts the parked watches that have been answered so far.
func (t *tracker) woken() int {
	t.flush()
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.wakes
}

func (t *tracker) dump() ([]wire.Watch, map[int64]wire.StreamProgress) {
	t.flush()
	t.mu.Lock()
	defer t.mu.Unlock()

	var watches []wire.Watch
	streams := map[int64]wire.StreamProgress{}
	for _, s := range t.streams {
		progress := s.progress
		for typeURL, w := range s.watches {
			if w.phase != parked {
				progress.Busy = true
				continue
			}
			watches = append(watches, wire.Watch{
				Stream: s.gateID, Node: w.request.GetNode().GetId(), Key: progress.Key,
				TypeURL: typeURL, Version: w.request.GetVersionInfo(), Names: w.request.GetResourceNames(),
			})
		}
		streams[s.gateID] = progress
	}
	return watches, streams
}
