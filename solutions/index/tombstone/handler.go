package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

// Handler keeps the name of every Pod that exists on roster.
func Handler(roster *Roster) cache.ResourceEventHandler {
	// Pods in different namespaces may share a name. The calls of one handler never overlap.
	namesakes := map[string]int{}
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			pod := obj.(*corev1.Pod)
			namesakes[pod.Name]++
			roster.Add(pod.Name)
		},
		DeleteFunc: func(obj any) {
			// A deletion that only a relist found comes wrapped. The Pod inside may
			// be out of date, but its name cannot be.
			if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				obj = tombstone.Obj
			}
			name := obj.(*corev1.Pod).Name
			if namesakes[name]--; namesakes[name] == 0 {
				delete(namesakes, name)
				roster.Remove(name)
			}
		},
	}
}
