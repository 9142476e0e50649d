package loop

import (
	"sync/atomic"

	"k8s.io/client-go/tools/cache"
)

// CountingIndexer counts the objects, keys and values that an Indexer's lists and
// lookups hand out. That is the work that their caller does, on any machine.
type CountingIndexer struct {
	cache.Indexer
	visited atomic.Int64
}

// Visited is the count so far.
func (c *CountingIndexer) Visited() int { return int(c.visited.Load()) }

func count[T any](c *CountingIndexer, items []T) []T {
	c.visited.Add(int64(len(items)))
	return items
}

// List implements cache.Indexer.
func (c *CountingIndexer) List() []any { return count(c, c.Indexer.List()) }

// ListKeys implements cache.Indexer.
func (c *CountingIndexer) ListKeys() []string { return count(c, c.Indexer.ListKeys()) }

// ListIndexFuncValues implements cache.Indexer.
func (c *CountingIndexer) ListIndexFuncValues(index string) []string {
	return count(c, c.Indexer.ListIndexFuncValues(index))
}

// ByIndex implements cache.Indexer.
func (c *CountingIndexer) ByIndex(index, value string) ([]any, error) {
	objects, err := c.Indexer.ByIndex(index, value)
	return count(c, objects), err
}

// IndexKeys implements cache.Indexer.
func (c *CountingIndexer) IndexKeys(index, value string) ([]string, error) {
	keys, err := c.Indexer.IndexKeys(index, value)
	return count(c, keys), err
}

// Index implements cache.Indexer.
func (c *CountingIndexer) Index(index string, obj any) ([]any, error) {
	objects, err := c.Indexer.Index(index, obj)
	return count(c, objects), err
}
