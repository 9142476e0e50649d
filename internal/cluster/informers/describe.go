package informers

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// description is an informer's share of the state, with all that it was worked
// out from. Most changes to a lab touch none of that, and a large store is slow to compare.
type description struct {
	inputs
	informer state.Informer
}

type inputs struct {
	dump       *wire.LoopInsides
	lastChange uint64
	selection  selection
}

// pair is one key, with the server's object and the store's. Either may be nil.
type pair struct {
	key    string
	status string
	server metav1.Object
	item   *wire.Item
}

func (in *Dumps) describe(informer wire.Informer) state.Informer {
	now := inputs{in.dump, in.server.LastChange(informer.Resource), in.selection}
	if in.described[informer.Resource].inputs != now {
		in.described[informer.Resource] = description{now, in.compare(informer)}
	}
	described, relay := in.described[informer.Resource].informer, in.gate.Watch(informer.Resource)
	described.Watch = state.InformerWatch{
		Opened: informer.Progress.Watches, Listing: informer.Progress.Listing,
		Held: relay.Held, Behind: relay.Behind, Next: relay.Next,
	}
	return described
}

func (in *Dumps) compare(informer wire.Informer) state.Informer {
	read := informer.Read
	described := state.Informer{
		ResourceVersion: informer.ResourceVersion, Synced: informer.Synced,
		ServerVersion: strconv.FormatUint(in.server.LastChange(informer.Resource), 10),
		Entries:       map[string]state.Entry{}, Indices: map[string]state.Index{},
		Read: state.Read{
			Call: read.Call, Waiting: read.Waiting, Done: read.Done, Result: sample(read.Result), Error: read.Error,
			Visited: read.Visited, WaitedSeconds: int(read.Waited.Seconds()),
		},
	}
	onServer := maps.Collect(in.server.Objects(informer.Resource))
	described.OnServer = len(onServer)

	items := make(map[string]*wire.Item, len(informer.Items))
	var wrong, right []pair
	for i := range informer.Items {
		item := &informer.Items[i]
		items[item.Key] = item
		if p := newPair(item.Key, onServer[item.Key], item); p.status == state.EntryInSync {
			right = append(right, p)
		} else {
			wrong = append(wrong, p)
		}
		if !item.Lost {
			described.Stored++
		}
	}
	for key, object := range onServer {
		if items[key] == nil {
			wrong = append(wrong, newPair(key, object, nil))
		}
	}
	slices.SortFunc(wrong, byKey)
	described.Wrong = len(wrong)

	pairs := slices.Concat(wrong, right)
	window, shown := in.selection.window(pairs)
	for _, p := range slices.Concat(sample(pairs), shown) {
		described.Entries[p.key] = p.entry()
	}
	for _, name := range slices.Sorted(maps.Keys(informer.Indices)) {
		index := describeIndex(name, informer.Indices[name], items)
		index.Moved = state.Move(informer.Moves[name])
		described.Indices[name] = index
		window.Buckets = append(window.Buckets, windowBuckets(name, informer.Indices[name], window.Keys, index.Misfiled)...)
	}
	described.Window = window
	return described
}

func byKey(a, b pair) int { return cmp.Compare(a.key, b.key) }

func newPair(key string, server metav1.Object, item *wire.Item) pair {
	p := pair{key: key, server: server, item: item}
	switch {
	case item == nil:
		p.status = state.EntryMissing
	case item.Lost:
		p.status = state.EntryLost
	case item.Mutated:
		p.status = state.EntryMutated
	case server == nil:
		p.status = state.EntryDeleted
	case item.ResourceVersion != server.GetResourceVersion():
		p.status = state.EntryStale
	default:
		p.status = state.EntryInSync
	}
	return p
}

func (p pair) entry() state.Entry {
	entry := state.Entry{Status: p.status}
	if p.server != nil {
		entry.Server = state.Version{UID: string(p.server.GetUID()), ResourceVersion: p.server.GetResourceVersion(), Labels: p.server.GetLabels()}
	}
	if p.item != nil {
		entry.Key = cmp.Or(p.item.OwnKey, p.key)
	}
	if p.item != nil && !p.item.Lost {
		entry.Store = state.Version{UID: p.item.UID, ResourceVersion: p.item.ResourceVersion, Labels: p.item.Labels}
	}
	return entry
}

func describeIndex(name string, buckets map[string][]string, items map[string]*wire.Item) state.Index {
	index := state.Index{Buckets: map[string][]string{}, Sizes: map[string]int{}}
	for _, value := range sample(slices.Sorted(maps.Keys(buckets))) {
		index.Buckets[value], index.Sizes[value] = sample(buckets[value]), len(buckets[value])
	}
	for value, keys := range buckets {
		for _, key := range keys {
			if item := items[key]; item == nil || !slices.Contains(item.Values[name], value) {
				index.Misfiled = append(index.Misfiled, state.Misfiled{Key: key, Value: value, Dangling: item == nil})
			}
		}
	}
	slices.SortFunc(index.Misfiled, func(a, b state.Misfiled) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value)) })
	index.Misfiled = sample(index.Misfiled)
	return index
}
