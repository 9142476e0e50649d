package exercise

import "k8s.io/client-go/tools/cache"

func Handler(*Roster) cache.ResourceEventHandler { return cache.ResourceEventHandlerFuncs{} }
