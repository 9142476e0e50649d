package loop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/internal/simulated"
	"github.com/cplab/cplab/lab/wire"
)

// Reader is a function of an exercise's that reads the store.
type Reader struct {
	// Name is what the screen calls it.
	Name string
	// Read may wait for hasSynced to return true. argument is that of index read.
	Read func(ctx context.Context, store cache.Indexer, hasSynced cache.InformerSynced, argument string) ([]string, error)
}

// reading is one call of a Reader. The informer's lock guards result.
type reading struct {
	result   wire.Read
	refusals atomic.Int32 // how often hasSynced has returned false
}

// grace is how long a Reader may go on asking after its context has ended, before that counts as waiting.
const grace = time.Second

func (l *Loop) read(argument string) (wire.None, error) {
	return l.startReading(argument, func(i *informer, r *reading) outcome { return i.readNow(r, argument, false) })
}

func (l *Loop) readCancelled(argument string) (wire.None, error) {
	return l.startReading(argument, func(i *informer, r *reading) outcome { return i.readNow(r, argument, true) })
}

func (l *Loop) readUntilDeadline(argument string) (wire.None, error) {
	return l.startReading(argument, func(i *informer, r *reading) outcome { return i.readSimulated(r, argument) })
}

// outcome is what a call of a Reader came to.
type outcome struct {
	found   []string
	err     error
	visited int
	waited  time.Duration // on the simulated clock
}

// startReading does not wait for the call, since that may be waiting for a held list.
func (l *Loop) startReading(argument string, call func(*informer, *reading) outcome) (wire.None, error) {
	i := l.informers[0]
	if i.Reader.Read == nil {
		return wire.None{}, errors.New("this code has no function that reads the store; try index query")
	}
	r := &reading{result: wire.Read{Call: fmt.Sprintf("%s(%s)", i.Reader.Name, argument)}}
	i.mu.Lock()
	i.reading = r
	i.mu.Unlock()
	go func() { i.finishReading(r, call(i, r)) }()
	return wire.None{}, nil
}

func (i *informer) callReader(ctx context.Context, hasSynced cache.InformerSynced, argument string) outcome {
	store := &CountingIndexer{Indexer: i.shared.GetIndexer()}
	found, err := i.Reader.Read(ctx, store, hasSynced, argument)
	return outcome{found: found, err: err, visited: store.Visited()}
}

func (i *informer) readNow(r *reading, argument string, cancelled bool) outcome {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	endContext := sync.OnceValue(func() time.Time { cancel(); return time.Now() })
	return i.callReader(ctx, func() bool {
		if i.shared.HasSynced() {
			return true
		}
		if cancelled && time.Since(endContext()) < grace {
			return false
		}
		if r.refusals.Add(1) == waitsAfter {
			i.loop.conn.Changed()
		}
		return false
	}, argument)
}

const (
	// deadline is that of a call on the simulated clock.
	deadline = 2 * time.Hour
	// refusalTakes keeps that clock moving under a Reader that never sleeps.
	refusalTakes = 100 * time.Millisecond
	// realPatience is how long such a call may really take, before it counts as waiting.
	realPatience = 5 * time.Second
)

func (i *informer) readSimulated(r *reading, argument string) outcome {
	returned := make(chan outcome, 1)
	simulated.Go(2*deadline, func() {
		began := time.Now()
		ctx, cancel := context.WithTimeout(context.Background(), deadline)
		defer cancel()
		o := i.callReader(ctx, func() bool {
			if i.shared.HasSynced() {
				return true
			}
			time.Sleep(refusalTakes)
			return false
		}, argument)
		o.waited = time.Since(began)
		returned <- o
	})
	defer time.AfterFunc(realPatience, func() {
		r.refusals.Store(waitsAfter)
		i.loop.conn.Changed()
	}).Stop()
	return <-returned
}

func (i *informer) finishReading(r *reading, o outcome) {
	defer i.loop.conn.Changed()
	result := wire.Read{Call: r.result.Call, Done: true, Result: slices.Sorted(slices.Values(o.found)), Visited: o.visited, Waited: o.waited}
	note := wire.Note{Source: "informer", Kind: "result", Text: fmt.Sprintf("%s = [%s]", result.Call, abridge(result.Result))}
	if o.err != nil {
		result.Error = o.err.Error()
		note.Text, note.Failed = fmt.Sprintf("%s: %v", result.Call, o.err), true
	}
	i.loop.Note(note)
	i.mu.Lock()
	defer i.mu.Unlock()
	r.result = result
}

// waitsAfter is how many refusals show that a reader is polling, and not just checking.
const waitsAfter = 2

func (r *reading) dump(synced bool) wire.Read {
	if r == nil {
		return wire.Read{}
	}
	dump := r.result
	dump.Waiting = !dump.Done && !synced && r.refusals.Load() >= waitsAfter
	return dump
}

func abridge(items []string) string {
	const shown = 10
	if len(items) > shown {
		return fmt.Sprintf("%s +%d", strings.Join(items[:shown], " "), len(items)-shown)
	}
	return strings.Join(items, " ")
}
