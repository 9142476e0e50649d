// Package exercise keeps a roster of Pods in step with an informer's events.
package exercise

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	roster := &Roster{names: sets.New[string]()}
	return informerhost.Program(informerhost.Hooks{
		Handler: Handler(roster),
		Reader:  informerhost.Reader{Name: "Roster", Read: roster.read},
	})
}

// Roster is a set of Pods' names. It is safe for concurrent use.
type Roster struct {
	mu    sync.Mutex
	names sets.Set[string]
}

// Add puts a name on the roster.
func (r *Roster) Add(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names.Insert(name)
}

// Remove takes a name off the roster, if it is there.
func (r *Roster) Remove(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names.Delete(name)
}

func (r *Roster) read(context.Context, cache.Indexer, cache.InformerSynced, string) ([]string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return sets.List(r.names), nil
}
