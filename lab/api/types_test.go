package api

import (
	"encoding/json"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestZeroValuesOfTheSpecAreSent(t *testing.T) {
	for want, instance := range map[string]GatewayInstance{
		`{"metadata":{},"spec":{"replicas":0,"message":""}}`:                                    {},
		`{"metadata":{},"spec":{"replicas":2,"message":"m"},"status":{"observedGeneration":1}}`: {Spec: GatewayInstanceSpec{2, "m"}, Status: GatewayInstanceStatus{ObservedGeneration: 1}},
	} {
		if got, err := json.Marshal(instance); err != nil || string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}

func TestACopySharesNoMemory(t *testing.T) {
	list := &GatewayInstanceList{Items: []GatewayInstance{{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"team": "red"}, Finalizers: []string{"first"}},
		Status:     GatewayInstanceStatus{Conditions: []metav1.Condition{{Reason: "Old"}}},
	}}}
	before, _ := json.Marshal(list)
	copied := &list.DeepCopyObject().(*GatewayInstanceList).Items[0]
	copied.Labels["team"], copied.Finalizers[0], copied.Status.Conditions[0].Reason = "blue", "second", "New"
	if after, _ := json.Marshal(list); string(after) != string(before) {
		t.Errorf("editing a copy made the original %s", after)
	}
}
