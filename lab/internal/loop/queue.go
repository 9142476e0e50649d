package loop

import (
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"

	"github.com/cplab/cplab/lab/wire"
)

const (
	firstBackoff = 5 * time.Millisecond
	// maxBackoff is far below a production controller's, so that a repair shows at once.
	maxBackoff = 500 * time.Millisecond
	// stuckAfter is how many failures in a row make a key stuck rather than unlucky.
	stuckAfter = 6
)

// queue is client-go's rate-limited workqueue, plus what its Len leaves out:
// the keys being processed and those backing off.
//
// Lock order: the workqueue's lock, then mu.
type queue struct {
	workqueue.TypedRateLimitingInterface[string]
	changed func()

	mu         sync.Mutex
	cond       *sync.Cond
	waiting    []string
	processing []string
	retries    map[string]retry
	input      int // counts what could make a failing key succeed
	roundInput int // input when the current round began
	paused     bool
	rounds     int
	done       int
}

type retry struct {
	failures int
	err      string
	input    int
}

func newQueue(paused bool, changed func()) *queue {
	q := &queue{paused: paused, changed: changed, retries: map[string]retry{}}
	q.cond = sync.NewCond(&q.mu)
	plain := workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[string]{Queue: (*storage)(q)})
	q.TypedRateLimitingInterface = workqueue.NewTypedRateLimitingQueueWithConfig(
		workqueue.NewTypedItemExponentialFailureRateLimiter[string](firstBackoff, maxBackoff),
		workqueue.TypedRateLimitingQueueConfig[string]{
			DelayingQueue: workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[string]{Queue: plain}),
		})
	return q
}

func (q *queue) update(change func()) {
	q.mu.Lock()
	change()
	q.cond.Broadcast()
	q.mu.Unlock()
	q.changed()
}

func (q *queue) add(key string) {
	q.newInput()
	q.Add(key)
}

func (q *queue) newInput() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.input++
}

func (q *queue) setPace(pace wire.Pace) {
	q.update(func() { q.paused, q.rounds = pace.Paused, pace.Rounds })
}

// next blocks until a key is waiting and the pace allows a round.
func (q *queue) next() string {
	q.mu.Lock()
	for len(q.waiting) == 0 || q.paused && q.rounds == 0 {
		q.cond.Wait()
	}
	q.mu.Unlock()
	key, _ := q.Get()
	return key
}

func (q *queue) finish(key string, err error) {
	if err != nil {
		q.AddRateLimited(key)
	} else {
		q.Forget(key)
	}
	failures := q.NumRequeues(key)
	q.Done(key)
	q.update(func() {
		q.processing = nil
		q.done++
		if err != nil {
			q.retries[key] = retry{failures: failures, err: err.Error(), input: q.roundInput}
		} else {
			delete(q.retries, key)
		}
	})
}

func (q *queue) dump() wire.Queue {
	q.mu.Lock()
	defer q.mu.Unlock()
	dump := wire.Queue{
		Waiting: slices.Clone(q.waiting), Processing: slices.Clone(q.processing),
		Paused: q.paused, Rounds: q.rounds, Done: q.done,
	}
	for _, key := range slices.Sorted(maps.Keys(q.retries)) {
		r := q.retries[key]
		dump.Retries = append(dump.Retries, wire.Retry{
			Key: key, Failures: r.failures, Error: r.err,
			Stuck: r.failures >= stuckAfter && r.input == q.input,
		})
	}
	return dump
}

// storage is the workqueue's own list of waiting keys. The workqueue calls it
// under its lock, so a key moves from waiting to processing in one step.
type storage queue

func (s *storage) Touch(string) {}

func (s *storage) Push(key string) {
	(*queue)(s).update(func() { s.waiting = append(s.waiting, key) })
}

func (s *storage) Len() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.waiting)
}

func (s *storage) Pop() (key string) {
	(*queue)(s).update(func() {
		key, s.waiting = s.waiting[0], s.waiting[1:]
		s.processing = []string{key}
		s.roundInput = s.input
		s.rounds = max(s.rounds-1, 0)
	})
	return key
}
