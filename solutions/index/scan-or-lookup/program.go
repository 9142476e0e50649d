// Package exercise finds an owner's Pods in an informer's store.
package exercise

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return informerhost.Program(informerhost.Hooks{
		Indexers: Indexers(),
		PodsOf:   PodsOf,
		Reader:   informerhost.Reader{Name: "PodsOf", Read: namesOfPodsOf},
	})
}

// namesOfPodsOf calls PodsOf with the UID of the Pod that argument names, as
// [NAMESPACE/]NAME. With ",unindexed" after that, the store has no indices. With
// ",terminating", every Pod is being deleted, its owners are of a custom kind, and the
// first is its controller.
func namesOfPodsOf(_ context.Context, store cache.Indexer, _ cache.InformerSynced, argument string) ([]string, error) {
	owner, unindexed := strings.CutSuffix(argument, ",unindexed")
	owner, terminating := strings.CutSuffix(owner, ",terminating")
	if !strings.Contains(owner, "/") {
		owner = "default/" + owner
	}
	if unindexed || terminating {
		pods, indexers := store.List(), cache.Indexers{}
		if terminating {
			pods, indexers = terminatingCopies(pods), Indexers()
		}
		store = cache.NewIndexer(cache.MetaNamespaceKeyFunc, indexers)
		if err := store.Replace(pods, ""); err != nil {
			return nil, err
		}
	}
	obj, exists, _ := store.GetByKey(owner) // an Indexer's GetByKey never fails
	if !exists {
		return nil, fmt.Errorf("no Pod is named %q; try: index read web", owner)
	}
	pods, err := PodsOf(store, obj.(*corev1.Pod).UID)
	var names []string
	for _, pod := range pods {
		names = append(names, pod.Name)
	}
	return names, err
}

func terminatingCopies(pods []any) []any {
	now, controller := metav1.Now(), true
	var copies []any
	for _, obj := range pods {
		pod := obj.(*corev1.Pod).DeepCopy()
		pod.DeletionTimestamp = &now
		for i := range pod.OwnerReferences {
			owner := &pod.OwnerReferences[i]
			owner.APIVersion, owner.Kind, owner.Controller = "example.test/v1", "Widget", nil
		}
		if len(pod.OwnerReferences) > 0 {
			pod.OwnerReferences[0].Controller = &controller
		}
		copies = append(copies, pod)
	}
	return copies
}
