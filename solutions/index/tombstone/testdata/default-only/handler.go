package exercise

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

func Handler(roster *Roster) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			pod := obj.(*corev1.Pod)
			roster.Add(pod.Name)
		},
		DeleteFunc: func(obj any) {
			if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				roster.Remove(strings.TrimPrefix(tombstone.Key, "default/"))
			}
			if pod, ok := obj.(*corev1.Pod); ok {
				roster.Remove(pod.Name)
			}
		},
	}
}
