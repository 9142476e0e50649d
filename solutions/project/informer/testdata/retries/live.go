package main

import (
	"log/slog"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"
)

// connect makes no request. With no kubeconfig, it uses the ServiceAccount of the Pod that it runs in.
func connect(kubeconfig string) (*corev1client.CoreV1Client, error) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	return corev1client.NewForConfig(config)
}

// appOf returns "" for a Pod that has no app.
func appOf(pod *corev1.Pod) string { return pod.Labels["app"] }

// serveLive adds the one route that costs the API server a request.
func serveLive(mux *http.ServeMux, client corev1client.PodsGetter) {
	mux.HandleFunc("GET /live/{namespace}/{name}", func(w http.ResponseWriter, r *http.Request) {
		pod, err := client.Pods(r.PathValue("namespace")).Get(r.Context(), r.PathValue("name"), metav1.GetOptions{})
		if apierrors.IsInternalError(err) {
			pod, err = client.Pods(r.PathValue("namespace")).Get(r.Context(), r.PathValue("name"), metav1.GetOptions{})
		}
		switch {
		case apierrors.IsNotFound(err):
			http.Error(w, "no such Pod", http.StatusNotFound)
		case err != nil:
			slog.Error("cannot get a Pod", "path", r.URL.Path, "error", err)
			http.Error(w, "the API server did not answer with the Pod", http.StatusBadGateway)
		default:
			reply(w, map[string]string{"app": appOf(pod)})
		}
	})
}
