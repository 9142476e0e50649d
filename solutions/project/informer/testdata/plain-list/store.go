package main

import (
	"encoding/json"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
)

const byApp = "app"

// newPodInformer returns an informer for every Pod, which does nothing until it is run.
func newPodInformer(client corev1client.CoreV1Interface) cache.SharedIndexInformer {
	source := cache.NewListWatchFromClient(client.RESTClient(), "pods", metav1.NamespaceAll, fields.Everything())
	return cache.NewSharedIndexInformer(source, &corev1.Pod{}, 0, cache.Indexers{byApp: indexByApp})
}

// indexByApp files a Pod with no app nowhere. An error would panic the informer.
func indexByApp(obj any) ([]string, error) {
	if app := appOf(obj.(*corev1.Pod)); app != "" {
		return []string{app}, nil
	}
	return nil, nil
}

// serveStore adds the routes that are answered from memory.
func serveStore(mux *http.ServeMux, informer cache.SharedIndexInformer) {
	// Until the first list is in, the store would call a full cluster empty.
	handle := func(pattern string, handler http.HandlerFunc) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if !informer.HasSynced() {
				http.Error(w, "the first list of Pods has not arrived", http.StatusServiceUnavailable)
				return
			}
			handler(w, r)
		})
	}
	store := informer.GetIndexer()
	handle("GET /readyz", func(http.ResponseWriter, *http.Request) {})
	handle("GET /pods", func(w http.ResponseWriter, _ *http.Request) { replySorted(w, store.ListKeys()) })
	handle("GET /apps", func(w http.ResponseWriter, _ *http.Request) { replySorted(w, store.ListIndexFuncValues(byApp)) })
	handle("GET /apps/{app}", func(w http.ResponseWriter, r *http.Request) {
		keys, _ := store.IndexKeys(byApp, r.PathValue("app")) // it fails only for an index that does not exist
		replySorted(w, keys)
	})
}

// replySorted answers [], and not null, for no items.
func replySorted(w http.ResponseWriter, items []string) {
	sorted := append([]string{}, items...)
	slices.Sort(sorted)
	_ = json.NewEncoder(w).Encode(sorted)
}
