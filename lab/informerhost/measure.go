package informerhost

import (
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/internal/loop"
	"github.com/cplab/cplab/lab/wire"
)

const (
	podsPerOwner = 10
	ownerIndex   = "lab-owner"
)

// method is a way to find the Pods of an owner.
type method struct {
	name string
	find func(cache.Indexer, types.UID) ([]*corev1.Pod, error)
}

// measure fills an Indexer directly, and finds one owner's Pods in it by each method.
func (h Hooks) measure(objects int) ([]wire.Measurement, error) {
	indexers := cache.Indexers{ownerIndex: ownerUIDs}
	methods := []method{{"scan", scan}, {"index", lookUp}}
	if h.PodsOf != nil {
		maps.Copy(indexers, signErrors(h.Indexers))
		methods = append(methods, method{"code", h.PodsOf})
	}
	store := cache.NewIndexer(cache.MetaNamespaceKeyFunc, indexers)
	if err := fill(store, objects); err != nil {
		return nil, err
	}
	owner := ownerOf(objects / 2).UID
	want, _ := scan(store, owner)

	var measurements []wire.Measurement
	for _, m := range methods {
		// No method pays for another's garbage, and none piles up on top of 100,000 Pods.
		debug.FreeOSMemory()
		counting := &loop.CountingIndexer{Indexer: store}
		found, err := m.find(counting, owner)
		if err != nil {
			return nil, err
		}
		measurements = append(measurements, wire.Measurement{
			Method:  m.name,
			Visited: counting.Visited(),
			Right:   len(found) == len(want) && names(found).Equal(names(want)),
			Time:    typicalTime(func() { _, _ = m.find(store, owner) }),
		})
	}
	return measurements, nil
}

func names(pods []*corev1.Pod) sets.Set[string] {
	found := sets.New[string]()
	for _, pod := range pods {
		if pod != nil {
			found.Insert(pod.Name)
		}
	}
	return found
}

// typicalTime is the median of a few batches, each long enough for the clock to resolve.
func typicalTime(run func()) time.Duration {
	const batches, shortestBatch = 5, 2 * time.Millisecond
	var times []time.Duration
	for size := 1; len(times) < batches; {
		began := time.Now()
		for range size {
			run()
		}
		if took := time.Since(began); took >= shortestBatch {
			times = append(times, took/time.Duration(size))
		} else {
			size *= 2
		}
	}
	slices.Sort(times)
	return times[batches/2]
}

func ownerOf(pod int) metav1.OwnerReference {
	name := fmt.Sprintf("web-%d", pod/podsPerOwner)
	return metav1.OwnerReference{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: name, UID: types.UID("uid-" + name)}
}

func fill(store cache.Indexer, objects int) error {
	debug.FreeOSMemory() // the Pods of the last measurement
	pods := make([]corev1.Pod, objects)
	var owners []metav1.OwnerReference
	for i := range pods {
		if i%podsPerOwner == 0 {
			owners = []metav1.OwnerReference{ownerOf(i)}
		}
		pods[i].ObjectMeta = metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: fmt.Sprintf("pod-%d", i), OwnerReferences: owners}
		if err := store.Add(&pods[i]); err != nil {
			return err
		}
	}
	return nil
}

func ownerUIDs(obj any) ([]string, error) {
	var uids []string
	for _, owner := range obj.(*corev1.Pod).OwnerReferences {
		uids = append(uids, string(owner.UID))
	}
	return uids, nil
}

func scan(store cache.Indexer, owner types.UID) ([]*corev1.Pod, error) {
	var pods []*corev1.Pod
	for _, obj := range store.List() {
		pod := obj.(*corev1.Pod)
		if slices.ContainsFunc(pod.OwnerReferences, func(reference metav1.OwnerReference) bool { return reference.UID == owner }) {
			pods = append(pods, pod)
		}
	}
	return pods, nil
}

func lookUp(store cache.Indexer, owner types.UID) ([]*corev1.Pod, error) {
	objects, err := store.ByIndex(ownerIndex, string(owner))
	pods := make([]*corev1.Pod, len(objects))
	for i, obj := range objects {
		pods[i] = obj.(*corev1.Pod)
	}
	return pods, err
}
