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

func (l *Loop) read(argument string) (wire.None, error) { return l.startReading(argument, false) }

func (l *Loop) readCancelled(argument string) (wire.None, error) {
	return l.startReading(argument, true)
}

// startReading does not wait for the call, since that may be waiting for a held list.
func (l *Loop) startReading(argument string, cancelled bool) (wire.None, error) {
	i := l.informers[0]
	if i.Reader.Read == nil {
		return wire.None{}, errors.New("this code has no function that reads the store; try index query")
	}
	r := &reading{result: wire.Read{Call: fmt.Sprintf("%s(%s)", i.Reader.Name, argument)}}
	i.mu.Lock()
	i.reading = r
	i.mu.Unlock()
	go i.callReader(r, argument, cancelled)
	return wire.None{}, nil
}

func (i *informer) callReader(r *reading, argument string, cancelled bool) {
	defer i.loop.conn.Changed()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	endContext := sync.OnceValue(func() time.Time { cancel(); return time.Now() })
	hasSynced := func() bool {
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
	}
	store := &CountingIndexer{Indexer: i.shared.GetIndexer()}
	found, err := i.Reader.Read(ctx, store, hasSynced, argument)

	result := wire.Read{Call: r.result.Call, Done: true, Result: slices.Sorted(slices.Values(found)), Visited: store.Visited()}
	note := wire.Note{Source: "informer", Kind: "result", Text: fmt.Sprintf("%s = [%s]", result.Call, abridge(result.Result))}
	if err != nil {
		result.Error = err.Error()
		note.Text, note.Failed = fmt.Sprintf("%s: %v", result.Call, err), true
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
