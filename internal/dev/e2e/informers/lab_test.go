package informers_test

import (
	"context"
	"fmt"
	"maps"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/informerhost"
	"github.com/cplab/cplab/lab/kube"
)

var byFoo = cache.Indexers{"testmodes": informerhost.ByLabel("foo")}

// programs are what the tests run in the child.
var programs = map[string]informerhost.Hooks{
	"plain":     {Indexers: byFoo},
	"bare-keys": {Key: func(obj any) (string, error) { return obj.(*corev1.Pod).Name, nil }},
	"edits-store": {Indexers: byFoo, Sync: func(_ context.Context, _ *kube.Client, store cache.Indexer, key string) error {
		if obj, exists, _ := store.GetByKey(key); exists {
			maps.Copy(obj.(*corev1.Pod).Labels, obj.(*corev1.Pod).Annotations)
		}
		return nil
	}},
	"panics-on-delete": {Handler: cache.ResourceEventHandlerFuncs{DeleteFunc: func(any) { panic("on purpose") }}},
}

func TestMain(m *testing.M) {
	linked := map[string]func() host.Program{}
	for name, hooks := range programs {
		linked[name] = func() host.Program { return informerhost.Program(hooks) }
	}
	runner.RunIfChild(linked)
	leaktest.Main(m)
}

// lab is a real cluster, gate and informer.
type lab struct {
	*session.Lab
	t testing.TB
}

func startLab(t testing.TB, program, kubeconfig string) lab {
	t.Helper()
	code := func() (runner.Executable, error) { return runner.Linked(program, runner.OriginLab) }
	r, err := session.Start(t.Context(), session.Options{Parts: []string{state.PartInformer}, Code: code, Kubeconfig: kubeconfig})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return lab{r, t}
}

func (l lab) try(line string) error {
	args, err := engine.Split(line)
	if err == nil {
		_, err = l.Do(l.t.Context(), args, engine.Files{})
	}
	if err != nil {
		return fmt.Errorf("%s: %w", line, err)
	}
	return nil
}

func (l lab) do(lines ...string) {
	l.t.Helper()
	for _, line := range lines {
		if err := l.try(line); err != nil {
			l.t.Fatal(err)
		}
	}
}

func (l lab) pods() state.Informer { return l.State().Informers["pods"] }
