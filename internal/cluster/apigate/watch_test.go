package apigate_test

import (
	"fmt"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
