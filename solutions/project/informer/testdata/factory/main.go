// Another design: the whole clientset, a factory and a lister, typed handlers, a flag for
// readiness, and a port that stays open, with 503, while the last requests finish.
package main

import (
	"context"
	"encoding/json"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

type counts struct {
	Created int `json:"created"`
	Deleted int `json:"deleted"`
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func send(w http.ResponseWriter, value any) {
	body, _ := json.MarshalIndent(value, "", "  ")
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.Write(body)
}

func main() {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	pflag.StringVar(&rules.ExplicitPath, "kubeconfig", "", "")
	address := pflag.String("listen", os.Getenv("CPLAB_LISTEN"), "")
	pflag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{}).ClientConfig()
	check(err)
	client, err := kubernetes.NewForConfig(config)
	check(err)

	factory := informers.NewSharedInformerFactory(client, 0)
	pods := factory.Core().V1().Pods()
	var mu sync.Mutex
	churn := map[string]counts{}
	count := func(pod *corev1.Pod, created, deleted int) {
		mu.Lock()
		defer mu.Unlock()
		old := churn[pod.Labels["app"]]
		churn[pod.Labels["app"]] = counts{old.Created + created, old.Deleted + deleted}
	}
	_, err = cache.NewTypedSharedIndexInformer[*corev1.Pod](pods.Informer()).AddTypedEventHandler(cache.TypedResourceEventHandlerDetailedFuncs[*corev1.Pod]{
		AddFunc: func(pod *corev1.Pod, initial bool) {
			if !initial {
				count(pod, 1, 0)
			}
		},
		UpdateFunc: func(old, pod *corev1.Pod) {
			if old.UID != pod.UID {
				count(pod, 1, 0)
				count(old, 0, 1)
			}
		},
		DeleteFunc: func(gone cache.DeletedObject[*corev1.Pod]) { count(gone.OptionalObj, 0, 1) },
	})
	check(err)
	factory.Start(ctx.Done())
	var ready atomic.Bool
	go func() { ready.Store(cache.WaitForCacheSync(ctx.Done(), pods.Informer().HasSynced)) }()

	mux := http.NewServeMux()
	scan := func(pattern string, pick func(*corev1.Pod, *http.Request) string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if !ready.Load() {
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			all, _ := pods.Lister().List(labels.Everything())
			found := sets.New[string]()
			for _, pod := range all {
				found.Insert(pick(pod, r))
			}
			send(w, sets.List(found.Delete("")))
		})
	}
	scan("/readyz", func(*corev1.Pod, *http.Request) string { return "" })
	scan("/pods", func(pod *corev1.Pod, _ *http.Request) string { return pod.Namespace + "/" + pod.Name })
	scan("/apps", func(pod *corev1.Pod, _ *http.Request) string { return pod.Labels["app"] })
	scan("/apps/{app}", func(pod *corev1.Pod, r *http.Request) string {
		if pod.Labels["app"] != r.PathValue("app") {
			return ""
		}
		return pod.Namespace + "/" + pod.Name
	})
	mux.HandleFunc("/churn/{app}", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		send(w, churn[r.PathValue("app")])
	})
	mux.HandleFunc("/live/{ns}/{name}", func(w http.ResponseWriter, r *http.Request) {
		pod, err := client.CoreV1().Pods(r.PathValue("ns")).Get(context.Background(), r.PathValue("name"), metav1.GetOptions{})
		if errors.IsNotFound(err) {
			w.WriteHeader(http.StatusNotFound)
		} else if err != nil {
			w.WriteHeader(http.StatusBadGateway)
		} else {
			send(w, map[string]string{"app": pod.Labels["app"], "uid": string(pod.UID)})
		}
	})

	listener, err := net.Listen("tcp", *address)
	check(err)
	var open sync.RWMutex
	go http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !open.TryRLock() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		defer open.RUnlock()
		mux.ServeHTTP(w, r)
		w.(http.Flusher).Flush()
	}))
	<-ctx.Done()
	open.Lock()
	factory.Shutdown()
}
