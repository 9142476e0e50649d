package main

import (
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
)

// newPodInformer returns an informer for every Pod, which does nothing until it is run.
func newPodInformer(client corev1client.CoreV1Interface) cache.SharedIndexInformer {
	source := cache.NewListWatchFromClient(client.RESTClient(), "pods", metav1.NamespaceAll, fields.Everything())
	return cache.NewSharedIndexInformer(source, &corev1.Pod{}, 0, cache.Indexers{})
}

// serveStore adds the routes that are answered from memory.
func serveStore(mux *http.ServeMux, informer cache.SharedIndexInformer) {
	store := informer.GetIndexer()
	mux.HandleFunc("GET /pods", func(w http.ResponseWriter, _ *http.Request) { replySorted(w, store.ListKeys()) })
}

// replySorted answers [], and not null, for no items.
func replySorted(w http.ResponseWriter, items []string) {
	sorted := append([]string{}, items...)
	slices.Sort(sorted)
	reply(w, sorted)
}
