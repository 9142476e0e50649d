package main

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

// churn counts the Pods that have come and gone, by app. It is a cache.ResourceEventHandler.
type churn struct {
	mu               sync.Mutex // the informer's goroutine writes, and those of HTTP read
	created, deleted map[string]int
}

// serveChurn must be called before the informer is run, or it would take new Pods for old ones.
func serveChurn(mux *http.ServeMux, informer cache.SharedInformer) {
	c := &churn{created: map[string]int{}, deleted: map[string]int{}}
	_, _ = informer.AddEventHandler(c) // it fails only once the informer has stopped
	mux.HandleFunc("GET /churn/{app}", func(w http.ResponseWriter, r *http.Request) { _ = json.NewEncoder(w).Encode(c.of(r.PathValue("app"))) })
}

// OnAdd passes over the Pods that were there before the program.
func (c *churn) OnAdd(obj any, isInInitialList bool) {
	if !isInInitialList {
		pod := obj.(*corev1.Pod)
		slog.Info("created", "pod", cache.MetaObjectToName(pod))
		c.count(c.created, pod)
	}
}

// OnUpdate is all that a relist says of a Pod that was replaced under its name.
func (c *churn) OnUpdate(oldObj, newObj any) {
	if oldObj.(*corev1.Pod).UID != newObj.(*corev1.Pod).UID {
		c.OnDelete(oldObj)
		c.OnAdd(newObj, false)
	}
}

// OnDelete gets a tombstone for a deletion that only a relist found.
func (c *churn) OnDelete(obj any) {
	if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		obj = tombstone.Obj
	}
	if pod, ok := obj.(*corev1.Pod); ok {
		slog.Info("deleted", "pod", cache.MetaObjectToName(pod))
		c.count(c.deleted, pod)
	}
}

func (c *churn) count(counts map[string]int, pod *corev1.Pod) {
	c.mu.Lock()
	defer c.mu.Unlock()
	counts[appOf(pod)]++
}

func (c *churn) of(app string) map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return map[string]int{"created": c.created[app], "deleted": c.deleted[app]}
}
