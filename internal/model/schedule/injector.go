package schedule

import (
	"slices"
	"sync"
)

// Injector stands where calls pass: it notes their kinds, and says which must fail. Its
// zero value fails none, and it is safe for concurrent use.
type Injector struct {
	mu    sync.Mutex
	armed Fault
	tally Tally
}

// Tally is what has passed an Injector.
type Tally struct {
	// Calls lists each kind once.
	Calls []Call
	// Failed counts the calls that were made to fail.
	Failed int
}

// Arm makes the next calls of a fault's kind fail.
func (i *Injector) Arm(fault Fault) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.armed = fault
}

// Fails notes a call, and reports whether it must fail.
func (i *Injector) Fails(call Call) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	if !slices.Contains(i.tally.Calls, call) {
		i.tally.Calls = append(i.tally.Calls, call)
	}
	if call != i.armed.Call || i.tally.Failed >= i.armed.Times {
		return false
	}
	i.tally.Failed++
	return true
}

// Take disarms the Injector, and returns what has passed since the last Take.
func (i *Injector) Take() Tally {
	i.mu.Lock()
	defer i.mu.Unlock()
	tally := i.tally
	i.armed, i.tally = Fault{}, Tally{}
	return tally
}
