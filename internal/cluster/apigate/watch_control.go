package apigate

import (
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/cplab/cplab/internal/model/state"
)

const (
	tooOld         = "too old resource version"
	expiredMessage = tooOld + " (" + state.RefusalInjected + ")"
)

// watchSet is the controller's watches. Its zero value has none.
type watchSet struct {
	open []*stream       // oldest first
	held map[string]bool // by resource; a hold outlasts any one watch
	// kinds is by resource too, since a resumed watch may bring no object to learn it from.
	kinds map[string]schema.GroupVersionKind
}

func (w *watchSet) learnKind(resource string, kind schema.GroupVersionKind) {
	if w.kinds == nil {
		w.kinds = map[string]schema.GroupVersionKind{}
	}
	w.kinds[resource] = kind
}

// newest returns the stream that the informer on resource is reading, or nil.
func (w *watchSet) newest(resource string) *stream {
	for _, s := range slices.Backward(w.open) {
		if s.resource == resource {
			return s
		}
	}
	return nil
}

// HoldWatch keeps back the events for the controller's watches on resource, present and future.
func (g *Gate) HoldWatch(resource string) {
	g.store.Update(func() {
		if g.watches.held == nil {
			g.watches.held = map[string]bool{}
		}
		g.watches.held[resource] = true
	})
}

// StepWatch lets one held event through, or with toDeletion all up to the first DELETED, and
// reports whether there was one.
func (g *Gate) StepWatch(resource string, toDeletion bool) (stepped bool) {
	g.store.Update(func() {
		s := g.watches.newest(resource)
		if s == nil {
			return
		}
		if last := slices.IndexFunc(s.held, func(e watchEvent) bool { return !toDeletion || e.Type == watch.Deleted }); last >= 0 {
			s.pass(s.held[:last+1]...)
			s.held, stepped = s.held[last+1:], true
		}
	})
	return stepped
}

// ReleaseWatch ends a hold, and returns the number of events that it lets through.
func (g *Gate) ReleaseWatch(resource string) (events int) {
	g.store.Update(func() {
		delete(g.watches.held, resource)
		for _, s := range g.watches.open {
			if s.resource == resource {
				events += len(s.held)
				s.pass(s.held...)
				s.held = nil
			}
		}
	})
	return events
}

// CutWatch closes a watch whose informer has received everything up to revision,
// or 0 if that is not known, and reports whether one was open.
//
// Like a server whose watch times out, it sends a bookmark first. Without one, a
// reflector resumes or relists depending on whether the watch was a second old.
func (g *Gate) CutWatch(resource string, revision uint64) bool {
	return g.endWatch(resource, func(s *stream) {
		kind, known := g.watches.kinds[resource]
		if !known || revision == 0 {
			return
		}
		bookmark := &unstructured.Unstructured{}
		bookmark.SetGroupVersionKind(kind)
		bookmark.SetResourceVersion(strconv.FormatUint(revision, 10))
		body, _ := bookmark.MarshalJSON() // it holds only strings
		s.pass(watchEvent{Type: watch.Bookmark, Object: body, decoded: bookmark})
	})
}

// ExpireWatch ends a watch with a 410, as a server does that no longer has the
// history to go on with it. It reports whether one was open.
func (g *Gate) ExpireWatch(resource string) bool {
	return g.endWatch(resource, func(s *stream) {
		body := statusBody(apierrors.NewResourceExpired(expiredMessage))
		s.pass(watchEvent{Type: watch.Error, Object: body, decoded: &unstructured.Unstructured{}})
	})
}

func (g *Gate) endWatch(resource string, lastWords func(*stream)) (ended bool) {
	g.store.Update(func() {
		for _, s := range g.watches.open {
			if s.resource == resource && !s.drained {
				lastWords(s)
				s.held, s.drained, ended = nil, true, true
			}
		}
	})
	return ended
}

// WatchStatus is how far the gate has come with the controller's watch on one resource.
type WatchStatus struct {
	Held bool
	// Behind counts the held events, and Next names the first few.
	Behind int
	Next   []string
	// HoldsList is whether the end of a streaming list is among them.
	HoldsList bool
	// Sending is whether events that were let through have yet to be written.
	Sending bool
	// Arrived is the newest resourceVersion from the server, and Passed the newest let through.
	Arrived, Passed uint64
}

// Watch describes the controller's watch on resource. The caller holds the store's lock.
func (g *Gate) Watch(resource string) WatchStatus {
	const named = 3
	status := WatchStatus{Held: g.watches.held[resource]}
	s := g.watches.newest(resource)
	if s == nil {
		return status
	}
	status.Behind, status.HoldsList = len(s.held), slices.ContainsFunc(s.held, watchEvent.endsList)
	status.Sending, status.Arrived, status.Passed = len(s.out) > 0, s.arrived, s.passed
	for _, event := range s.held[:min(len(s.held), named)] {
		status.Next = append(status.Next, strings.TrimSpace(string(event.Type)+" "+event.subject()))
	}
	return status
}
