package apigate

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/model/state"
)

// readLog knows which of people's latest changes a program has been shown, and so which of its
// writes rest on a stale read. The store's lock guards it.
type readLog struct {
	clock int64 // orders the arrival of requests and the showing of changes
	edits []*edit
	known map[string]bool // the resources of which a program has read anything
}

// edit is a person's latest change of one object.
type edit struct {
	object                       state.Target
	uid, editor, resourceVersion string
	fields                       []string
	shownAt                      int64 // 0 until a program has been shown it
	stale                        *state.StaleWrite
}

func (l *readLog) tick() int64 {
	l.clock++
	return l.clock
}

func (l *readLog) edited(x *exchange, target state.Target, object *unstructured.Unstructured, changed []string) {
	l.edits = slices.DeleteFunc(l.edits, func(e *edit) bool { return e.object == target })
	if x.before != nil && !x.shown {
		l.edits = append(l.edits[max(0, len(l.edits)+1-state.SampleSize):], &edit{
			object: target, uid: string(object.GetUID()), editor: x.actor, resourceVersion: object.GetResourceVersion(), fields: changed,
		})
	}
}

// read takes in the reply to a get, a list or a watch. It does not look at what that holds, so
// in doubt a change has been shown, even one whose own reply is among those still to come.
func (l *readLog) read(x *exchange, writing []*exchange) {
	if !x.program {
		return
	}
	if l.known[x.resource.String()] = true; x.verb == "watch" {
		return
	}
	for _, write := range writing {
		write.shown = write.shown || write.resource == x.resource && (x.verb == "list" || write.subject() == x.subject())
	}
	l.show(x, func(e *edit) bool { return x.verb == "list" || e.object.Name == x.subject() })
}

// sent takes in a watch event.
func (l *readLog) sent(x *exchange, event watchEvent) {
	if x.program {
		l.show(x, func(e *edit) bool {
			return e.object.Name == event.subject() && mirror.Revision(event.decoded.GetResourceVersion()) >= mirror.Revision(e.resourceVersion)
		})
	}
}

func (l *readLog) show(x *exchange, shown func(*edit) bool) {
	resource := x.resource.String()
	for _, e := range l.edits {
		if e.shownAt == 0 && e.object.Resource == resource && shown(e) {
			e.shownAt = l.tick()
		}
	}
}

// wrote takes in a program's write that changed fields, or was refused with a conflict.
func (l *readLog) wrote(x *exchange, changed []string, refused bool) {
	target := x.target()
	for _, e := range l.edits {
		if !concerns(target, e.object, e.uid) || !l.known[e.object.Resource] {
			continue
		}
		var lost []string
		if target.Owner != e.uid {
			lost = slices.DeleteFunc(slices.Clone(changed), func(path string) bool { return !slices.Contains(e.fields, path) })
		}
		switch informed := e.shownAt != 0 && e.shownAt < x.arrived; {
		case len(lost) == 0 && e.stale != nil && len(e.stale.Lost) > 0: // a loss lasts until its fields are written again
		case informed:
			e.stale = nil
		default:
			e.stale = &state.StaleWrite{
				Actor: x.actor, Target: target, Unread: e.object, Editor: e.editor, ResourceVersion: e.resourceVersion, Refused: refused, Lost: lost,
			}
		}
	}
}

// describe leaves out a write that lost nothing, once the program has what it needs to correct it.
func (l *readLog) describe() (writes []state.StaleWrite) {
	for _, e := range l.edits {
		if e.stale != nil && (e.shownAt == 0 || len(e.stale.Lost) > 0) {
			writes = append(writes, *e.stale)
		}
	}
	return writes
}
