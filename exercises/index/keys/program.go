// Package exercise gives a store the key of each object.
package exercise

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return informerhost.Program(informerhost.Hooks{
		Key:    Key,
		Reader: informerhost.Reader{Name: "KeyOf", Read: keyOf},
	})
}

// keyOf tries Key on what is not a Pod: a Node for NAME, a Service for NAMESPACE/NAME,
// and for no argument a value that is no Kubernetes object. After the name, ",custom"
// asks for a kind that client-go has no type for, ",role" for a ClusterRole, ",string" for
// the name itself, and ",nil" for nil.
func keyOf(_ context.Context, _ cache.Indexer, _ cache.InformerSynced, argument string) ([]string, error) {
	argument, kind, _ := strings.Cut(argument, ",")
	id := metav1.ObjectMeta{Name: argument}
	if namespace, name, namespaced := strings.Cut(argument, "/"); namespaced {
		id = metav1.ObjectMeta{Namespace: namespace, Name: name}
	}
	var obj any = struct{}{}
	switch {
	case kind == "nil":
		obj = nil
	case kind == "string":
		obj = argument
	case kind == "role":
		obj = &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "rbac.authorization.k8s.io/v1", Kind: "ClusterRole"}, ObjectMeta: id}
	case kind == "custom":
		widget := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.test/v1", "kind": "Widget"}}
		widget.SetNamespace(id.Namespace)
		widget.SetName(id.Name)
		obj = widget
	case id.Namespace != "":
		obj = &corev1.Service{ObjectMeta: id}
	case id.Name != "":
		obj = &corev1.Node{ObjectMeta: id}
	}
	key, err := Key(obj)
	if err != nil {
		return nil, err
	}
	return []string{key}, nil
}
