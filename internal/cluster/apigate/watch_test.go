package apigate_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/cluster/apigate"
)

func TestTheControllerSeesNoSpecBeforeTheLabDoes(t *testing.T) {
	const last = 100
	g := startGated(t)
	g.create("demo", "spec: {replicas: 1}")
	user := g.instances(apigate.User)
	events, err := g.instances(apigate.Controller).Watch(t.Context(), metav1.ListOptions{})
	succeed(t, err)
	defer events.Stop()

	var changes sync.WaitGroup
	defer changes.Wait()
	changes.Go(func() {
		for generation := 2; generation <= last; generation++ {
			if _, err := user.Patch(t.Context(), "demo", types.MergePatchType, fmt.Appendf(nil, `{"spec": {"message": "m%d"}}`, generation), metav1.PatchOptions{}); err != nil {
				t.Error(err)
				events.Stop()
				return
			}
		}
	})
	for event := range events.ResultChan() {
		seen := event.Object.(metav1.Object).GetGeneration()
		if known := g.state().Instances["demo"].Generation; known < seen {
			t.Errorf("the controller has generation %d, and the lab %d", seen, known)
		}
		if seen == last {
			return
		}
	}
	t.Error("the watch ended early")
}

func TestTheLabIsShownWhatTheControllerGetsOrLists(t *testing.T) {
	shown := make(chan string, 10)
	g := startGated(t, func(hooks *apigate.Hooks) {
		hooks.Showing = func(_ context.Context, _ schema.GroupResource, object *unstructured.Unstructured) {
			shown <- object.GetName()
		}
	})
	g.create("a", "spec: {replicas: 1}")
	g.create("b", "spec: {replicas: 1}")
	for _, actor := range []string{apigate.User, apigate.Controller} {
		_, err := g.instances(actor).Get(t.Context(), "b", metav1.GetOptions{})
		succeed(t, err)
		list, err := g.instances(actor).List(t.Context(), metav1.ListOptions{})
		succeed(t, err)
		if len(list.Items) != 2 {
			t.Errorf("%s listed %d instances, want 2", actor, len(list.Items))
		}
	}
	var names []string
	for len(shown) > 0 {
		names = append(names, <-shown)
	}
	if want := []string{"b", "a", "b"}; !slices.Equal(names, want) {
		t.Errorf("the lab was shown %v, want %v", names, want)
	}
}
