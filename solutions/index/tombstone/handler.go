package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

// Handler keeps the name of every Pod that exists on roster.
func Handler(roster *Roster) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			pod := obj.(*corev1.Pod)
			roster.Add(pod.Name)
		},
		DeleteFunc: func(obj any) {
			// A deletion that only a relist found comes wrapped. The Pod inside may
			// be out of date, but its name cannot be.
			if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				obj = tombstone.Obj
			}
			if pod, ok := obj.(*corev1.Pod); ok {
				roster.Remove(pod.Name)
			}
		},
	}
}
