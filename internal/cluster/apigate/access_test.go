package apigate_test

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/model/state"
)

func TestAccessesAreWhatAnAuthorizerWouldBeAsked(t *testing.T) {
	g := startGated(t)
	g.create("old", "spec: {replicas: 1}")
	for _, name := range []string{"old", "new"} {
		succeed(t, g.patch(apigate.Controller, name, types.ApplyPatchType, state.JSONText(g.instance(name, "spec: {replicas: 2}").Object)))
	}
	succeed(t, g.patch(apigate.Controller, "old", types.MergePatchType, `{"status": {"observedGeneration": 1}}`, "status"))
	watch, err := g.instances(apigate.Controller).Watch(t.Context(), metav1.ListOptions{
		SendInitialEvents: new(true), AllowWatchBookmarks: true, ResourceVersionMatch: metav1.ResourceVersionMatchNotOlderThan,
	})
	succeed(t, err)
	watch.Stop()

	var got []string
	for _, request := range g.Accesses() {
		got = append(got, request.String())
	}
	slices.Sort(got)
	want := []string{
		"create gatewayinstances.lab.cplab.dev/new -n default",
		"list gatewayinstances.lab.cplab.dev -n default",
		"patch gatewayinstances.lab.cplab.dev/new -n default",
		"patch gatewayinstances.lab.cplab.dev/old --subresource=status -n default",
		"patch gatewayinstances.lab.cplab.dev/old -n default",
		"watch gatewayinstances.lab.cplab.dev -n default",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
