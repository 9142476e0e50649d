package exercise

import (
	"k8s.io/client-go/tools/cache"
	"sync"
)

func Handler(roster *Roster) cache.ResourceEventHandler {
	var mu sync.Mutex
	homes := map[string]map[string]bool{}
	note := func(obj any, exists bool) {
		id, err := cache.DeletionHandlingObjectToName(obj)
		if err != nil {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		if exists {
			if homes[id.Name] == nil {
				homes[id.Name] = map[string]bool{}
			}
			homes[id.Name][id.Namespace] = true
			roster.Add(id.Name)
			return
		}
		delete(homes[id.Name], id.Namespace)
		if len(homes[id.Name]) == 0 {
			delete(homes, id.Name)
			roster.Remove(id.Name)
		}
	}
	return cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { note(obj, true) },
		UpdateFunc: func(_, obj any) { note(obj, true) },
		DeleteFunc: func(obj any) { note(obj, false) },
	}
}
