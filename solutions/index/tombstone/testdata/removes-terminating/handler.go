package exercise

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

func Handler(roster *Roster) cache.ResourceEventHandler {
	namesakes := map[string]int{}
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			pod := obj.(*corev1.Pod)
			namesakes[pod.Name]++
			roster.Add(pod.Name)
		},
		UpdateFunc: func(_, obj any) {
			if pod := obj.(*corev1.Pod); pod.DeletionTimestamp != nil {
				roster.Remove(pod.Name)
			}
		},
		DeleteFunc: func(obj any) {
			if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				obj = tombstone.Obj
			}
			pod := obj.(*corev1.Pod)
			if namesakes[pod.Name]--; namesakes[pod.Name] == 0 {
				delete(namesakes, pod.Name)
				roster.Remove(pod.Name)
			}
		},
	}
}
