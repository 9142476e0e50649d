package informers_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/cplab/cplab/lab/kube"
)

// contents maps each key to its Pod's resourceVersion and label foo.
type contents map[string]struct{ version, foo string }

// After every random command, the displayed store and buckets must be those of the
// API server: as it is now, or, behind a hold, as it was at the last event delivered.
func TestStoreAndBucketsFollowTheServer(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
			w := &walk{lab: startLab(t, "plain", kubeconfig), random: rand.New(rand.NewPCG(seed, 0)), history: []contents{{}}}
			config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
			if err != nil {
				t.Fatal(err)
			}
			config.QPS = -1
			if w.client, err = kube.New(config); err != nil {
				t.Fatal(err)
			}
			w.do("controller start")
			// Each expiry doubles the reflector's back-off, so there are only two.
			const moves = 120
			expiries := []int{w.random.IntN(moves / 2), moves/2 + w.random.IntN(moves/2)}
			for move := range moves {
				if slices.Contains(expiries, move) {
					w.expire()
				}
				w.move()
			}
			w.release()
		})
	}
}

type walk struct {
	lab
	random *rand.Rand
	client *kube.Client

	held bool
	// history is what the store should hold, and then the server after each held event.
	history []contents
	done    []string
}

func (w *walk) move() {
	switch roll := w.random.IntN(20); {
	case roll < 2:
		w.held = true
		w.run("watch hold")
	case roll < 4:
		w.release()
	case roll < 6:
		w.run("watch cut")
	case roll < 9 && len(w.history) > 1:
		w.history = w.history[1:]
		w.run("watch step")
	default:
		w.write()
	}
}

func (w *walk) write() {
	key := fmt.Sprintf("%s/pod-%d", []string{"default", "other"}[w.random.IntN(2)], w.random.IntN(4))
	label := []string{"foo=bar", "foo=biz", "foo=baz", "other=x"}[w.random.IntN(4)]
	before := w.history[len(w.history)-1]
	line := "pod create " + key + " " + label
	if _, exists := before[key]; exists {
		line = []string{"pod label " + key + " " + label, "pod label " + key + " foo-", "pod delete " + key}[w.random.IntN(3)]
	}
	w.do(line)
	if after := w.server(); !w.held {
		w.history = []contents{after}
	} else if !maps.Equal(before, after) {
		w.history = append(w.history, after)
	}
	w.check(line)
}

func (w *walk) release() {
	w.held, w.history = false, []contents{w.server()}
	w.run("watch release")
}

// expire makes the informer miss some changes, which only its relist can repair.
func (w *walk) expire() {
	w.held = true
	w.run("watch hold")
	for range 4 {
		w.write()
	}
	w.run("watch expire")
	w.write()
	w.release()
}

func (w *walk) run(line string) {
	w.do(line)
	w.check(line)
}

// server asks the API server itself, and not the lab's copy of it.
func (w *walk) server() contents {
	list, err := w.client.Pods(metav1.NamespaceAll).List(w.t.Context(), metav1.ListOptions{})
	if err != nil {
		w.t.Fatal(err)
	}
	found := contents{}
	for _, pod := range list.Items {
		found[pod.Namespace+"/"+pod.Name] = struct{ version, foo string }{pod.ResourceVersion, pod.Labels["foo"]}
	}
	return found
}

func (w *walk) check(line string) {
	w.done = append(w.done, line)
	informer, want := w.pods(), w.history[0]
	stored, buckets := contents{}, map[string][]string{}
	for key, entry := range informer.Entries {
		if entry.Store.ResourceVersion != "" {
			stored[key] = struct{ version, foo string }{entry.Store.ResourceVersion, entry.Store.Labels["foo"]}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if foo := want[key].foo; foo != "" {
			buckets[foo] = append(buckets[foo], key)
		}
	}
	shown := map[string][]string{}
	for _, bucket := range informer.Window.Buckets {
		shown[bucket.Value] = bucket.Keys
	}
	index := informer.Indices["testmodes"]
	switch {
	case !maps.Equal(stored, want):
		w.t.Fatalf("the store is %v, want %v, after %q", stored, want, w.done)
	case !reflect.DeepEqual(index.Buckets, buckets) || !reflect.DeepEqual(shown, buckets) || len(index.Misfiled) > 0:
		w.t.Fatalf("the index is %+v and shown as %v, want %v, after %q", index, shown, buckets, w.done)
	case !informer.Watch.Listing && informer.Watch.Behind != len(w.history)-1:
		w.t.Fatalf("%d events are held, want %d, after %q", informer.Watch.Behind, len(w.history)-1, w.done)
	case (informer.Wrong == 0) != maps.Equal(want, w.history[len(w.history)-1]):
		w.t.Fatalf("%d entries are called wrong, after %q", informer.Wrong, w.done)
	}
}
