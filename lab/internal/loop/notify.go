package loop

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/wire"
)

// notification is one call of a handler. before or after is nil for an add or a delete.
type notification struct {
	method        string
	remark        string // what is unusual about it
	initial       bool   // it comes from the first list
	before, after metav1.Object
	deliver       func()
}

func (i *informer) OnAdd(obj any, initial bool) {
	i.notify(notification{method: "OnAdd", initial: initial, after: obj.(metav1.Object), deliver: func() { i.Handler.OnAdd(obj, initial) }})
}

func (i *informer) OnUpdate(old, obj any) {
	n := notification{method: "OnUpdate", before: old.(metav1.Object), after: obj.(metav1.Object), deliver: func() { i.Handler.OnUpdate(old, obj) }}
	switch {
	case old == obj:
		if !i.progress.takeResync(n.key()) {
			return
		}
		n.remark = "resync"
	case n.before.GetUID() != n.after.GetUID():
		n.remark = "new UID"
	case n.before.GetResourceVersion() == n.after.GetResourceVersion():
		n.remark = "unchanged"
	}
	i.notify(n)
}

func (i *informer) OnDelete(obj any) {
	n := notification{method: "OnDelete", deliver: func() { i.Handler.OnDelete(obj) }}
	if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		n.before, n.remark = tombstone.Obj.(metav1.Object), "tombstone"
	} else {
		n.before = obj.(metav1.Object)
	}
	i.notify(n)
}

func (n notification) key() string {
	if n.after == nil {
		return cache.MetaObjectToName(n.before).String()
	}
	return cache.MetaObjectToName(n.after).String()
}

func (i *informer) notify(n notification) {
	key := n.key()
	var uids []string
	if n.remark == "new UID" {
		uids = []string{string(n.before.GetUID()), string(n.after.GetUID())}
	}
	i.loop.Note(wire.Note{
		Source: "informer", Kind: n.method, Subject: key, Gist: n.remark, Args: uids,
		Text: fmt.Sprintf("%s %s %s", n.method, i.Resource, key),
	})
	i.loop.guard.run(func() {
		if err := i.fileUnderOwnKey(n); err != nil {
			i.loop.Note(wire.Note{Source: "informer", Kind: "error", Subject: key, Text: err.Error(), Failed: true})
		}
		moves := i.bucketMoves(key, n) // first, since the handler may wake a worker that edits the object
		n.deliver()
		i.record(key, n, moves)
		i.progress.handled(key, n.after == nil)
	})
}

func (i *informer) fileUnderOwnKey(n notification) error {
	switch {
	case i.own == nil:
		return nil
	case n.after == nil:
		return i.own.Delete(n.before)
	}
	return i.own.Update(n.after)
}

// bucketMoves says, for each index, which buckets the key has moved between.
func (i *informer) bucketMoves(key string, n notification) map[string]wire.Move {
	moves := map[string]wire.Move{}
	indexers := i.shared.GetIndexer().GetIndexers()
	before, after := indexValues(indexers, n.before), indexValues(indexers, n.after)
	for name := range indexers {
		if from, to := without(before[name], after[name]), without(after[name], before[name]); len(from)+len(to) > 0 {
			moves[name] = wire.Move{Key: key, From: from, To: to}
		}
	}
	return moves
}

// record keeps the moves of a real change, and forgets objects that have left the store.
func (i *informer) record(key string, n notification, moves map[string]wire.Move) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if n.remark != "unchanged" && n.remark != "resync" && !n.initial {
		i.moves = moves
	}
	if previous := i.last[key]; previous != n.after {
		if sum, known := i.originals[previous]; known {
			i.replaced = append(i.replaced, original{key, previous, sum})
		}
		delete(i.originals, previous)
	}
	if i.last[key] = n.after; n.after == nil {
		delete(i.originals, n.before)
		delete(i.last, key)
	}
}

func without(values, others []string) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(values)), func(value string) bool { return slices.Contains(others, value) })
}
