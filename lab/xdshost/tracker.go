package xdshost

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/wire"
)

// keptWatches is how many ended watches a dump lists.
const keptWatches = 100

// tracker stands between the server and the cache to see each watch, of which
// the library itself gives only counts. The cache answers into the tracker's
// channels, and the tracker passes the answers on in order.
//
// Lock order: the control plane's, turn, the cache's, mu.
type tracker struct {
	cache.Cache
	hash  cache.NodeHash
	plane *controlPlane
	leak  bool

	// turn is held by whoever may make a cache answer, and the channels are read only then.
	turn    sync.Mutex
	answers chan cache.Response
	deltas  chan cache.DeltaResponse

	mu      sync.Mutex
	streams map[streamID]*stream
	watches map[proto.Message]*watch // by request: those that are opening or in the cache
	ended   []wire.Watch
	lastID  int64
	wakes   int
	onWake  func()
	// delayed, unless it is nil, keeps answers from their streams.
	delayed []func()
}

type watch struct {
	wire.Watch // with no Status while it is opening
	request    proto.Message
	stream     *stream
	// Its answer goes to one of these, which are the server's.
	out      chan<- cache.Response
	deltaOut chan<- cache.DeltaResponse
	// answer is the names in the cache's answer, if a hook will want them.
	answer []string
}

func newTracker(hash cache.NodeHash, plane *controlPlane, leak bool) *tracker {
	return &tracker{
		hash: hash, plane: plane, leak: leak,
		answers: make(chan cache.Response), deltas: make(chan cache.DeltaResponse),
		streams: map[streamID]*stream{}, watches: map[proto.Message]*watch{},
	}
}

func (t *tracker) update(change func()) {
	t.mu.Lock()
	change()
	t.mu.Unlock()
	t.plane.conn.Changed()
}

// collect runs a call of a cache, and passes on the answers that it gives. It
// reads none once ctx is done: the cache would then choose at random between
// sending and failing, and this way it fails every time.
func (t *tracker) collect(ctx context.Context, call func()) {
	t.turn.Lock()
	defer t.turn.Unlock()
	returned := make(chan struct{})
	var reader sync.WaitGroup
	reader.Go(func() {
		for ctx.Err() == nil {
			select {
			case answer := <-t.answers:
				t.pass(answer.GetRequest(), answer.GetReturnedResources(), func(w *watch) bool { return offer(w.out, answer) })
			case answer := <-t.deltas:
				t.pass(answer.GetDeltaRequest(), answer.GetReturnedResources(), func(w *watch) bool { return offer(w.deltaOut, answer) })
			case <-returned:
				return
			}
		}
	})
	call()
	close(returned)
	reader.Wait()
}

// offer never blocks. The server has room for one answer of each type that it knows.
func offer[T any](out chan<- T, answer T) bool {
	select {
	case out <- answer:
		return true
	default:
		return false
	}
}

// delayAnswers keeps the cache's answers from the streams, which have yet to marshal
// them, until release is called. A busy scheduler does the same for a moment.
func (t *tracker) delayAnswers() (release func()) {
	t.update(func() { t.delayed = []func(){} })
	return func() {
		t.turn.Lock()
		defer t.turn.Unlock()
		var delayed []func()
		t.update(func() { delayed, t.delayed = t.delayed, nil })
		for _, pass := range delayed {
			pass()
		}
	}
}

func (t *tracker) pass(request proto.Message, returned map[string]string, send func(*watch) bool) {
	t.update(func() {
		if t.delayed != nil {
			t.delayed = append(t.delayed, func() { t.pass(request, returned, send) })
			return
		}
		w := t.watches[request]
		if w == nil {
			return
		}
		if w.Status != wire.WatchLeaked && send(w) {
			if t.plane.hooks.OnReply != nil {
				w.answer = slices.Sorted(maps.Keys(returned))
			}
			w.stream.unsent[request] = w
		}
		if w.Status != "" {
			t.wakes++
			if t.onWake != nil {
				t.onWake()
			}
		}
		t.end(w, wire.WatchAnswered)
	})
}

// end records that a watch has left the cache. The caller holds mu.
func (t *tracker) end(w *watch, status string) {
	w.Status = status
	delete(t.watches, w.request)
	t.ended = append(t.ended[max(0, len(t.ended)+1-keptWatches):], w.Watch)
}

// CreateWatch implements cache.Cache.
func (t *tracker) CreateWatch(request *cache.Request, subscription cache.Subscription, out chan cache.Response) (func(), error) {
	return t.open(request,
		func(w *watch) { w.out, w.Version, w.Names = out, request.GetVersionInfo(), request.GetResourceNames() },
		func() (func(), error) { return t.Cache.CreateWatch(request, subscription, t.answers) })
}

// CreateDeltaWatch implements cache.Cache.
func (t *tracker) CreateDeltaWatch(request *cache.DeltaRequest, subscription cache.Subscription, out chan cache.DeltaResponse) (func(), error) {
	return t.open(request,
		func(w *watch) {
			w.deltaOut, w.Delta, w.Names = out, true, slices.Sorted(maps.Keys(subscription.SubscribedResources()))
		},
		func() (func(), error) { return t.Cache.CreateDeltaWatch(request, subscription, t.deltas) })
}

func (t *tracker) open(request proto.Message, describe func(*watch), create func() (func(), error)) (func(), error) {
	var w *watch
	var cancel func()
	var err error
	t.update(func() { w = t.watches[request]; describe(w) })
	t.collect(context.Background(), func() { cancel, err = create() })
	t.update(func() {
		w.stream.opening = nil
		if err != nil {
			delete(t.watches, request)
		} else if w.Status == "" {
			w.Status = wire.WatchParked
		}
	})
	return func() { t.cancel(w, cancel) }, err
}

// cancel is called by the server when a newer request replaces w, and when its stream ends.
func (t *tracker) cancel(w *watch, cancelInCache func()) {
	t.turn.Lock()
	defer t.turn.Unlock()
	leaked := false
	t.update(func() {
		if !w.Delta {
			delete(w.stream.unsent, w.request) // the server drops it
		}
		switch {
		case w.Status != wire.WatchParked:
		case w.stream.opening != nil:
			t.end(w, wire.WatchReplaced)
		case t.leak:
			w.Status, leaked = wire.WatchLeaked, true
		default:
			t.end(w, wire.WatchCancelled)
		}
	})
	if cancelInCache != nil && !leaked {
		cancelInCache()
	}
}

func (t *tracker) reached(request proto.Message, cacheName string) {
	t.update(func() {
		if w := t.watches[request]; w != nil {
			w.Cache = cacheName
		}
	})
}

// discarded ends the watch whose request holds this very slice, which is all
// that the cache's warning says of it.
func (t *tracker) discarded(names []string) {
	t.endAll(wire.WatchDiscarded, func(w *watch) bool { return len(w.Names) > 0 && len(names) > 0 && &w.Names[0] == &names[0] })
}

func (t *tracker) orphaned(key string) {
	t.endAll(wire.WatchOrphaned, func(w *watch) bool { return w.Key == key && w.Cache == wire.CacheSnapshot })
}

func (t *tracker) endAll(status string, matches func(*watch) bool) {
	t.update(func() {
		for _, w := range t.oldestFirst() {
			if matches(w) {
				t.end(w, status)
			}
		}
	})
}

func (t *tracker) oldestFirst() []*watch {
	return slices.SortedFunc(maps.Values(t.watches), func(a, b *watch) int { return cmp.Compare(a.ID, b.ID) })
}

// woken counts the parked watches that have been answered so far.
func (t *tracker) woken() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.wakes
}

// cancelAfter returns a context that ends once count more watches have been woken,
// as a deadline would in the middle of SetSnapshot. A count of 0 is never reached.
func (t *tracker) cancelAfter(ctx context.Context, count int) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	t.update(func() {
		t.onWake = func() {
			if count--; count == 0 {
				cancel()
			}
		}
	})
	return ctx, cancel
}

func (t *tracker) dump() wire.ControlPlaneDump {
	t.mu.Lock()
	defer t.mu.Unlock()
	dump := wire.ControlPlaneDump{EndedWatches: slices.Clone(t.ended), Streams: map[int64]wire.StreamProgress{}}
	for _, w := range t.oldestFirst() {
		if w.Status != "" {
			dump.Watches = append(dump.Watches, w.Watch)
		}
	}
	for _, s := range t.streams {
		dump.Streams[s.gateID] = s.progress()
	}
	return dump
}
