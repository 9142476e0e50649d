// Package exercise finds an owner's Pods in an informer's store.
package exercise

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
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

// namesOfPodsOf calls PodsOf with the UID of the Pod that is named owner.
func namesOfPodsOf(_ context.Context, store cache.Indexer, _ cache.InformerSynced, owner string) ([]string, error) {
	obj, exists, _ := store.GetByKey("default/" + owner) // an Indexer's GetByKey never fails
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
