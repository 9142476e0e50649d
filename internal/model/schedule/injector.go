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
	// unreported is whether a call has failed in a round that has not ended in an error.
	unreported bool
}

// mostRenewals ends a fault for code that asks for its next round by other means than an error.
const mostRenewals = 10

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
	i.unreported = true
	return true
}

// RoundFailed notes that a round has ended in an error.
func (i *Injector) RoundFailed() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.unreported = false
}

// RoundBegins renews the fault if the last round kept quiet about it. How many rounds a
// controller's own writes bring is a matter of timing, and one that succeeded would hide a dropped error.
func (i *Injector) RoundBegins() {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.unreported && i.tally.Failed <= mostRenewals {
		i.armed.Times = i.tally.Failed + repeats
	}
	i.unreported = false
}

// Take disarms the Injector, and returns what has passed since the last Take.
func (i *Injector) Take() Tally {
	i.mu.Lock()
	defer i.mu.Unlock()
	tally := i.tally
	i.armed, i.tally, i.unreported = Fault{}, Tally{}, false
	return tally
}
