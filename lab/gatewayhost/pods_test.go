package gatewayhost

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func readyPod(name, message string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "shop", Labels: map[string]string{controller.InstanceLabel: "uid"}},
		Spec: corev1.PodSpec{Containers: []corev1.Container{{
			Args: controller.EnvoyArgs(message), Ports: []corev1.ContainerPort{{Name: PortName, ContainerPort: 7000}},
		}}},
		Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}},
	}
}

func TestReadyPodsAreThoseThatCanTakeARequest(t *testing.T) {
	pods := cache.NewIndexer(cache.MetaNamespaceKeyFunc, cache.Indexers{ByInstance: instanceUID})
	for name, change := range map[string]func(*corev1.Pod){
		"ready-a":        func(*corev1.Pod) {},
		"ready-b":        func(*corev1.Pod) {},
		"deleting":       func(p *corev1.Pod) { p.DeletionTimestamp = &metav1.Time{} },
		"not-ready":      func(p *corev1.Pod) { p.Status.Conditions[0].Status = corev1.ConditionFalse },
		"no-port":        func(p *corev1.Pod) { p.Spec.Containers[0].Ports = nil },
		"elsewhere":      func(p *corev1.Pod) { p.Namespace = "default" },
		"other-instance": func(p *corev1.Pod) { p.Labels[controller.InstanceLabel] = "earlier" },
		"no-labels":      func(p *corev1.Pod) { p.Labels = nil },
	} {
		pod := readyPod(name, "hello")
		change(pod)
		if err := pods.Add(pod); err != nil {
			t.Fatal(err)
		}
	}
	ready, err := (&Plane{Pods: pods}).ReadyPods(&api.GatewayInstance{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", UID: "uid"}})
	var names []string
	for _, pod := range ready {
		names = append(names, pod.Name)
	}
	if err != nil || !slices.Equal(names, []string{"ready-a", "ready-b"}) {
		t.Errorf("got %q (%v)", names, err)
	}
}

func TestRolledOut(t *testing.T) {
	current, old := readyPod("current", "bye"), readyPod("old", "hello")
	for name, test := range map[string]struct {
		replicas int32
		pods     []*corev1.Pod
		want     bool
	}{
		"all run the message": {2, []*corev1.Pod{current, current}, true},
		"scaled to zero":      {0, nil, true},
		"too few":             {2, []*corev1.Pod{current}, false},
		"too many":            {0, []*corev1.Pod{current}, false},
		"one is old":          {2, []*corev1.Pod{current, old}, false},
	} {
		instance := &api.GatewayInstance{Spec: api.GatewayInstanceSpec{Replicas: test.replicas, Message: "bye"}}
		if got := RolledOut(instance, test.pods); got != test.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
