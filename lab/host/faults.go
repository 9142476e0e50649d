package host

import (
	"context"
	"errors"
	"sync"

	"github.com/cplab/cplab/lab/wire"
)

// ErrInjected is the error of a call that the lab has made to fail.
var ErrInjected = errors.New("injected by the lab")

// faults counts the calls of SetSnapshot, which cross no wire, and fails them on request.
type faults struct {
	mu    sync.Mutex
	left  int
	tally wire.SetTally
}

// SetFault is called before each SetSnapshot, and returns the error to fail it with, if any.
func (c *Conn) SetFault() error {
	f := &c.faults
	f.mu.Lock()
	defer f.mu.Unlock()
	f.tally.Calls++
	if f.tally.Failed >= f.left {
		return nil
	}
	f.tally.Failed++
	return ErrInjected
}

func (f *faults) arm(_ context.Context, times int) (wire.SetTally, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	tally := f.tally
	f.left, f.tally = times, wire.SetTally{}
	return tally, nil
}
