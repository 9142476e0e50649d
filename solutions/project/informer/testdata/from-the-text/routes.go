package main

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
)

func routes(client typedcorev1.PodsGetter, pods *catalog) http.Handler {
	store := pods.informer.GetIndexer()
	list := func(read func(*http.Request) ([]string, error)) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if !pods.synced() {
				reply(w, http.StatusServiceUnavailable, map[string]string{"error": "not synced"})
				return
			}
			items, err := read(r)
			if err != nil {
				reply(w, http.StatusInternalServerError, map[string]string{"error": err.Error()})
				return
			}
			slices.Sort(items)
			reply(w, http.StatusOK, append([]string{}, items...))
		}
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /live/{namespace}/{name}", func(w http.ResponseWriter, r *http.Request) {
		pod, err := client.Pods(r.PathValue("namespace")).Get(r.Context(), r.PathValue("name"), metav1.GetOptions{})
		switch {
		case apierrors.IsNotFound(err):
			w.WriteHeader(http.StatusNotFound)
		case err != nil:
			reply(w, http.StatusBadGateway, map[string]string{"error": err.Error()})
		default:
			reply(w, http.StatusOK, map[string]string{"app": appOf(pod)})
		}
	})
	mux.Handle("GET /readyz", list(func(*http.Request) ([]string, error) { return nil, nil }))
	mux.Handle("GET /pods", list(func(*http.Request) ([]string, error) { return store.ListKeys(), nil }))
	mux.Handle("GET /apps", list(func(*http.Request) ([]string, error) { return store.ListIndexFuncValues(byApp), nil }))
	mux.Handle("GET /apps/{app}", list(func(r *http.Request) ([]string, error) { return store.IndexKeys(byApp, r.PathValue("app")) }))
	mux.HandleFunc("GET /churn/{app}", func(w http.ResponseWriter, r *http.Request) {
		reply(w, http.StatusOK, pods.churn(r.PathValue("app")))
	})
	return mux
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	if err := out.Encode(body); err != nil {
		slog.Warn("the answer was not sent", "err", err)
	}
}

// door lets requests in until it is shut, and answers 503 from then on.
type door struct {
	next http.Handler

	mu     sync.Mutex
	closed bool
	inside sync.WaitGroup
}

func (d *door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !d.enter() {
		http.Error(w, "shutting down", http.StatusServiceUnavailable)
		return
	}
	defer d.inside.Done()
	d.next.ServeHTTP(w, r)
}

func (d *door) enter() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.closed {
		d.inside.Add(1)
	}
	return !d.closed
}

// shut returns a channel that closes when the last request has left.
func (d *door) shut() <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	empty := make(chan struct{})
	go func() {
		d.inside.Wait()
		close(empty)
	}()
	return empty
}
