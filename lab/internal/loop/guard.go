package loop

import (
	"net/http"
	"sync"
	"time"
)

// patience is how long a dump waits for the exercise to return or make a request.
const patience = 200 * time.Millisecond

// guard keeps dumps and the exercise apart. An exercise that edits a cached
// object is what some lessons are about, and Go ends a process that reads a map
// while it is written. A request counts as a pause, since that is where a lesson
// holds a round in order to look at it.
type guard struct {
	changed func()

	mu      sync.Mutex
	cond    *sync.Cond
	running int // calls into the exercise, less its requests in flight
	waiting int // dumps, which go before new calls
}

func newGuard(changed func()) *guard {
	g := &guard{changed: changed}
	g.cond = sync.NewCond(&g.mu)
	return g
}

func (g *guard) enter() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for g.waiting > 0 {
		g.cond.Wait()
	}
	g.running++
}

func (g *guard) leave() {
	g.mu.Lock()
	g.running--
	g.cond.Broadcast()
	g.mu.Unlock()
	g.changed()
}

// run calls the exercise.
func (g *guard) run(exercise func()) {
	g.enter()
	defer g.leave()
	exercise()
}

// inspect calls read while the exercise is not running, and reports whether it could.
func (g *guard) inspect(read func()) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	expired := false
	timer := time.AfterFunc(patience, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		expired = true
		g.cond.Broadcast()
	})
	defer timer.Stop()

	g.waiting++
	for g.running > 0 && !expired {
		g.cond.Wait()
	}
	g.waiting--
	defer g.cond.Broadcast()
	if g.running > 0 {
		return false
	}
	read()
	return true
}

func (g *guard) yieldDuringRequests(next http.RoundTripper) http.RoundTripper {
	return yieldingTransport{guard: g, next: next}
}

type yieldingTransport struct {
	guard *guard
	next  http.RoundTripper
}

func (t yieldingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	t.guard.leave()
	defer t.guard.enter()
	return t.next.RoundTrip(request)
}
