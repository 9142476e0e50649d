// Package linked lists the programs that are compiled into cplab: every starter
// and reference, and the lab's own. cplab runs one by starting itself again, so
// reading, predicting and demonstrating need no Go toolchain.
package linked

import (
	"context"
	"maps"

	"github.com/cplab/cplab/lab/controllerhost"
	"github.com/cplab/cplab/lab/conversionhost"
	"github.com/cplab/cplab/lab/gatewayhost"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
	"github.com/cplab/cplab/lab/kube"
	"github.com/cplab/cplab/lab/xdshost"
	"k8s.io/client-go/tools/cache"
)

//go:generate go run ./generate

// lessons is filled in by the generated files, one for each Go lesson.
var lessons = map[string]func() host.Program{}

// Programs returns the programs, by the names that runner.Linked takes.
func Programs() map[string]func() host.Program {
	programs := map[string]func() host.Program{
		"lab/xds":            func() host.Program { return xdshost.Program(xdshost.Hooks{}) },
		"lab/controller":     func() host.Program { return controllerhost.Program(controllerhost.Hooks{}) },
		"lab/controller+xds": func() host.Program { return gatewayhost.Program(gatewayhost.Hooks{}) },
		"lab/conversion":     func() host.Program { return conversionhost.Program(conversionhost.Hooks{}) },
		"lab/informer": func() host.Program {
			return informerhost.Program(informerhost.Hooks{
				Indexers: cache.Indexers{
					cache.NamespaceIndex: cache.MetaNamespaceIndexFunc,
					"testmodes":          informerhost.ByLabel("foo"),
				},
				// A worker with nothing to do still lets the learner pause it and watch the queue.
				Sync: func(context.Context, *kube.Client, cache.Indexer, string) error { return nil },
			})
		},
	}
	maps.Copy(programs, lessons)
	return programs
}
