package informerhost

import (
	"fmt"
	"path"
	"reflect"
	"runtime"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

// ByLabel returns an IndexFunc that files each Pod under its value for label,
// and under nothing if it has no such label.
func ByLabel(label string) cache.IndexFunc {
	return func(obj any) ([]string, error) {
		if pod, ok := obj.(*corev1.Pod); ok {
			if value, labelled := pod.Labels[label]; labelled {
				return []string{value}, nil
			}
		}
		return nil, nil
	}
}

// signErrors makes each IndexFunc's errors say where that function is. The Indexer
// panics with such an error, and by then the function is no longer on the stack.
func signErrors(indexers cache.Indexers) cache.Indexers {
	signed := cache.Indexers{}
	for name, indexFunc := range indexers {
		signed[name] = func(obj any) ([]string, error) {
			values, err := indexFunc(obj)
			if err != nil {
				function := runtime.FuncForPC(reflect.ValueOf(indexFunc).Pointer())
				file, line := function.FileLine(function.Entry())
				err = fmt.Errorf("%w (returned by %s, %s:%d)", err, path.Ext(function.Name())[1:], path.Base(file), line)
			}
			return values, err
		}
	}
	return signed
}
