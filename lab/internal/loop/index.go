package loop

import (
	"errors"

	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/wire"
)

// The index commands act on a loop's first informer.

func (l *Loop) byIndex(query wire.IndexQuery) ([]string, error) {
	objects, err := l.informers[0].shared.GetIndexer().ByIndex(query.Index, query.Value)
	keys := make([]string, len(objects))
	for i, object := range objects {
		if object != nil {
			keys[i], _ = cache.MetaNamespaceKeyFunc(object)
		}
	}
	return keys, err
}

func (l *Loop) indexValues(index string) ([]string, error) {
	return l.informers[0].shared.GetIndexer().ListIndexFuncValues(index), nil
}

func (l *Loop) resync(wire.None) (wire.None, error) {
	if !l.informers[0].Resyncs {
		return wire.None{}, errors.New("this informer has no resync period")
	}
	l.informers[0].progress.expectResync()
	return wire.None{}, nil
}

// AddIndexers adds indices to the first informer while it runs.
func (l *Loop) AddIndexers(indexers cache.Indexers) (err error) {
	// GetIndexers returns the Indexer's own map, which dumps and handlers read.
	if !l.guard.inspect(func() { err = l.informers[0].shared.AddIndexers(indexers) }) {
		return errors.New("the code is still running; try again")
	}
	return err
}
