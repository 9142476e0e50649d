// Package exercise indexes Pods by a label.
package exercise

import (
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program {
	return informerhost.Program(informerhost.Hooks{Indexers: cache.Indexers{"testmodes": ByFoo}})
}
