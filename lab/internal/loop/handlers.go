package loop

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
)

// EnqueueObject returns a handler that asks for a round for whatever changed.
func (l *Loop) EnqueueObject() cache.ResourceEventHandler {
	return onAnyChange(func(object metav1.Object) { l.Enqueue(cache.MetaObjectToName(object).String()) })
}

// EnqueueOwner returns a handler that asks for a round for the controller of
// whatever changed, if that controller is of the given kind.
func (l *Loop) EnqueueOwner(kind string) cache.ResourceEventHandler {
	return onAnyChange(func(object metav1.Object) {
		if owner := metav1.GetControllerOf(object); owner != nil && owner.Kind == kind {
			l.Enqueue(cache.NewObjectName(object.GetNamespace(), owner.Name).String())
		}
	})
}

func onAnyChange(enqueue func(metav1.Object)) cache.ResourceEventHandler {
	handle := func(obj any) {
		if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
			obj = tombstone.Obj
		}
		if object, ok := obj.(metav1.Object); ok {
			enqueue(object)
		}
	}
	return cache.ResourceEventHandlerFuncs{
		AddFunc:    handle,
		UpdateFunc: func(_, obj any) { handle(obj) },
		DeleteFunc: handle,
	}
}
