// Package exercise gives a store the key of each object.
package exercise

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return informerhost.Program(informerhost.Hooks{
		Key:    Key,
		Reader: informerhost.Reader{Name: "KeyOfNode", Read: keyOfNode},
	})
}

// keyOfNode tries Key on a kind of object that has no namespace.
func keyOfNode(_ context.Context, _ cache.Indexer, _ cache.InformerSynced, name string) ([]string, error) {
	key, err := Key(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}})
	return []string{key}, err
}
